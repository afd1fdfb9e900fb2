// The first script, and the only one that every browser runs. So it is no module, and keeps to old syntax.
(function () {
  var data = document.currentScript.dataset;

  // After a logout in this browser, no page of that login stays in view: not in another tab, and not by Back.
  // A login that only expires leaves the cookie alone, so its pages keep what was typed.
  function isLoggedOut() {
    var cookies = "; " + document.cookie + ";";
    var name = "; " + data.logoutCookie + "=";
    return cookies.indexOf(name) >= 0 && cookies.indexOf(name + data.lastLogout + ";") < 0;
  }

  function closeIfLoggedOut() {
    if (!isLoggedOut()) return;
    clearInterval(watch);
    document.documentElement.style.display = "none";
    document.title = "Rookery";
    location.replace(location.pathname + location.search); // a reload could send a form again
  }

  if (data.logoutCookie) {
    var watch = setInterval(closeIfLoggedOut, 500);
    addEventListener("pageshow", closeIfLoggedOut);
    document.addEventListener("visibilitychange", function () {
      if (!document.hidden) closeIfLoggedOut();
    });
    // A change that waits to be sent must not hold the page open.
    addEventListener("beforeunload", function (event) {
      if (isLoggedOut()) event.stopImmediatePropagation();
    });
    closeIfLoggedOut();
  }

  // A page that answers a POST cannot be fetched again, so Back and a reload would give the browser's error page.
  // Replacing its history entry makes that a GET. Where the address takes no GET, a link names the one to use.
  document.addEventListener("DOMContentLoaded", function () {
    var address = document.querySelector("a[data-for-history]") || location;
    if ("posted" in document.body.dataset) history.replaceState(history.state, "", address.href);
  });

  // The newest things that the other scripts use.
  if (window.AbortSignal && AbortSignal.timeout && HTMLFormElement.prototype.requestSubmit && CSS.supports("selector(:has(a))")) {
    // Only scripts that the parser meets keep their order and run before DOMContentLoaded, which htmx waits for.
    document.write(document.getElementById("scripts").innerHTML);
    return;
  }

  document.documentElement.className = "no-scripts";
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.className = "notice is-warning";
    notice.textContent = "This browser is too old for live updates and drafts, which need Safari 16, Chrome 105 or Firefox 121. " +
      "Forms still work. Reload the page to see what others have done.";
    document.getElementById("notices").appendChild(notice);
  });
})();
