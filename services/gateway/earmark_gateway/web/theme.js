// A classic script, so that it runs before the first paint and a dark page never flashes white.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("earmark.theme") ?? '""');
