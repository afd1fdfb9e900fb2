from django.urls import path

from campaigns.orders.views import queue, requests

urlpatterns = [
    path("orders/suggested/<slug:goal>/", queue.Suggest.as_view(), name="suggest"),
    path("orders/again/", queue.again, name="again"),
    path("orders/new/", queue.pick, name="pick"),
    path("orders/new/<slug:action_id>/", queue.EditOrder.as_view(), name="order-new"),
    path("orders/new/<slug:action_id>/add/", queue.add_order, name="order-add"),
    path("orders/<int:order_id>/about/", queue.about_order, name="order-about"),
    path("orders/<int:order_id>/", queue.EditOrder.as_view(), name="order"),
    path("orders/<int:order_id>/arrange/", queue.arrange, name="order-arrange"),
    path("orders/<int:order_id>/comment/", queue.Comment.as_view(), name="order-comment"),
    path("ready/<int:member_id>/", queue.ready, name="ready"),
    path("rewind/clear/", queue.clear_rewound, name="rewind-clear"),
    path("upkeep/transfer/", requests.Transfer.as_view(), name="transfer"),
    path("upkeep/move/", requests.MoveBonus.as_view(), name="move-bonus"),
    path("upkeep/restore/<int:number>/", requests.Restore.as_view(), name="restore"),
    path("upkeep/<int:request_id>/cancel/", requests.cancel, name="request-cancel"),
]
