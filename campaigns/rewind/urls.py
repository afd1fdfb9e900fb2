from django.urls import path

from campaigns.rewind import views

urlpatterns = [
    path("undo/<int:step_id>/", views.undo_step, name="undo"),
    path("rewind/<int:number>/", views.Rewind.as_view(), name="rewind"),
    path("rewind/catch-up/", views.Rewind.as_view(), name="rewind-catch-up"),
    path("rewind/take-back/<int:rewind_id>/", views.take_back, name="rewind-take-back"),
]
