from django.urls import path

from campaigns.resolution.views import rulings, steps

urlpatterns = [
    path("run/", steps.run, name="run"),
    path("hand/", steps.delegate_question, name="hand"),
    path("customs/", steps.change_table_settings, name="customs"),
    path("standing/", steps.standing_answers, name="standing"),
    path("screen/", steps.screen_event, name="screen"),
    path("todos/<int:todo_id>/", steps.todo, name="todo"),
    path("catch-up/", steps.start_catch_up, name="catch-up"),
    path("catch-up/on/", steps.continue_catch_up, name="catch-up-on"),
    path("adjust/", rulings.adjust, name="adjust"),
    path("chronicle/entries/<int:entry_id>/correct/", rulings.adjust, name="correct"),
    path("overrule/", rulings.menu, name="overrule-menu"),
    path("overrule/<slug:override>/", rulings.overrule, name="overrule"),
    path("check/", rulings.call_check, name="call-check"),
]
