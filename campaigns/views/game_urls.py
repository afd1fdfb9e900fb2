"""The routes under /c/ID/."""

from django.urls import path

from campaigns.views import chronicle, dashboard, orders, plan, roster, secrets

urlpatterns = [
    path("", dashboard.week, name="week"),
    path("answer/", dashboard.answer, name="answer"),
    path("run/", dashboard.run, name="run"),
    path("undo/<int:step_id>/", dashboard.undo_step, name="undo"),
    path("adjust/", dashboard.adjust, name="adjust"),
    path("todos/<int:todo_id>/", dashboard.todo, name="todo"),
    path("notes/<slug:subject>/<int:number>/", secrets.note, name="note"),
    path("hide/<int:number>/", secrets.hide, name="hide"),
    path("screen/", secrets.screen_event, name="screen"),
    path("orders/", plan.plan, name="plan"),
    path("orders/new/", plan.pick, name="pick"),
    path("orders/new/<slug:action_id>/", orders.new, name="order-new"),
    path("orders/<int:order_id>/", orders.edit, name="order"),
    path("orders/<int:order_id>/arrange/", orders.arrange, name="order-arrange"),
    path("orders/<int:order_id>/comment/", orders.comment, name="order-comment"),
    path("ready/<int:member_id>/", plan.ready, name="ready"),
    path("upkeep/transfer/", plan.transfer, name="transfer"),
    path("upkeep/move/", plan.move_bonus, name="move-bonus"),
    path("upkeep/restore/<int:number>/", plan.restore, name="restore"),
    path("upkeep/<int:request_id>/cancel/", plan.cancel, name="request-cancel"),
    path("welcome/", roster.welcome, name="welcome"),
    path("roster/", roster.page, name="roster"),
    path("roster/focus/", roster.focus, name="focus"),
    path("roster/city/", roster.city, name="city"),
    path("roster/officers/new/", roster.officer, name="officer-new"),
    path("roster/officers/<int:number>/", roster.officer, name="officer"),
    path("roster/officers/<int:number>/claim/", roster.claim, name="claim"),
    path("roster/teams/<int:number>/manager/", roster.manager, name="manager"),
    path("roster/<slug:kind>/new/", roster.member, name="entry-new"),
    path("roster/<slug:kind>/<int:number>/", roster.member, name="entry"),
    path("chronicle/", chronicle.page, name="chronicle"),
]
