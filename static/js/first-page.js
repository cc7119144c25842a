// Shows the first page to someone who has never been here, and takes their choice before Python runs.
(function () {
  var VISITED = "dicecall.visited";
  var root = document.documentElement;

  function hasBeenHere() {
    try {
      return Object.keys(localStorage).some(function (key) {
        return key === VISITED || /^dicecall\.\d/.test(key);
      });
    } catch (blocked) {
      return false;
    }
  }

  function remove() {
    var page = document.getElementById("first-page");
    if (page) page.remove();
  }

  function leave() {
    root.removeAttribute("data-first");
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", remove);
    else remove();
    try {
      localStorage.setItem(VISITED, "1");
    } catch (blocked) {}
  }

  if (location.hash.length > 1 || hasBeenHere()) return leave();
  root.setAttribute("data-first", "");
  addEventListener("hashchange", leave);
  addEventListener("paste", leave);
  addEventListener("click", function (event) {
    var choice = event.target.closest("[data-go]");
    if (!choice) return;
    leave();
    location.replace("#" + choice.getAttribute("data-go"));
  });
})();
