"""The routes under /c/ID/."""

from django.urls import include, path

from campaigns.views import chronicle, customs, dashboard, orders, plan, roster, rulings, secrets

urlpatterns = [
    path("", dashboard.week, name="week"),
    path("answer/", dashboard.answer, name="answer"),
    path("run/", dashboard.run, name="run"),
    path("undo/<int:step_id>/", dashboard.undo_step, name="undo"),
    path("adjust/", rulings.adjust, name="adjust"),
    path("overrule/", rulings.menu, name="overrule-menu"),
    path("overrule/<slug:word>/", rulings.overrule, name="overrule"),
    path("check/", rulings.call_check, name="call-check"),
    path("rewind/<int:number>/", rulings.rewind_to, name="rewind"),
    path("hand/", customs.hand, name="hand"),
    path("customs/", customs.customs, name="customs"),
    path("standing/", customs.standing, name="standing"),
    path("view-as/", secrets.view_as, name="view-as"),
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
    path("", include("campaigns.views.rules_urls")),
    path("welcome/", roster.welcome, name="welcome"),
    path("roster/", include("campaigns.views.roster_urls")),
    path("chronicle/", chronicle.page, name="chronicle"),
    path("chronicle/entries/<int:entry_id>/", chronicle.entry, name="log-entry"),
    path("chronicle/entries/<int:entry_id>/correct/", rulings.adjust, name="correct"),
]
