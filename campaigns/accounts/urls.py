from django.urls import path

from campaigns.accounts.views import account, logins
from campaigns.web.access import BUTTON, FORM, allow

site_urlpatterns = [
    path("setup/<slug:token>/", logins.Setup.as_view(), name="setup"),
    path("signup/", logins.Signup.as_view(), name="signup"),
    path("login/", allow("anyone", FORM)(logins.Login.as_view()), name="login"),
    path("logout/", allow("anyone", BUTTON)(logins.Logout.as_view()), name="logout"),
    path("accounts/", logins.account_list, name="accounts"),
    path("accounts/<int:user_id>/reset/", logins.issue_reset_link, name="reset-issue"),
    path("reset/<int:user_id>/<slug:reset_token>/", logins.Reset.as_view(), name="reset"),
    path("account/", account.Account.as_view(), name="account"),
    path("account/name/", account.Rename.as_view(), name="account-rename"),
    path("account/delete/", account.Delete.as_view(), name="account-delete"),
    path("accounts/<int:user_id>/delete/", account.DeleteOther.as_view(), name="accounts-delete"),
]
