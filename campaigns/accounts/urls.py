from django.urls import path

from campaigns.accounts.views import account, logins
from campaigns.web.access import BUTTON, FORM, allow

site_urlpatterns = [
    path("setup/<slug:token>/", logins.setup, name="setup"),
    path("signup/", logins.signup, name="signup"),
    path("login/", allow("anyone", FORM)(logins.Login.as_view()), name="login"),
    path("logout/", allow("anyone", BUTTON)(logins.Logout.as_view()), name="logout"),
    path("accounts/", logins.account_list, name="accounts"),
    path("accounts/<int:user_id>/reset/", logins.issue_reset_link, name="reset-issue"),
    path("reset/<int:user_id>/<slug:reset_token>/", logins.reset, name="reset"),
    path("account/", account.account, name="account"),
    path("account/name/", account.rename, name="account-rename"),
    path("account/delete/", account.delete_own, name="account-delete"),
    path("accounts/<int:user_id>/delete/", account.delete_other, name="accounts-delete"),
]
