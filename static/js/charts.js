// In a long campaign the weeks are too narrow for links of their own, so a tap goes to the nearest.
const [LEFT, RIGHT, WIDTH] = [36, 282, 350];

document.addEventListener("click", ({ target, clientX }) => {
  const plot = target.closest(".plot.dense[data-link]");
  if (!plot) return;
  const box = plot.getBoundingClientRect();
  const [first, last] = [Number(plot.dataset.first), Number(plot.dataset.last)];
  const share = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
  const week = Math.min(Math.max(first + Math.floor(share * (last - first + 1)), first), last);
  location.assign(`${plot.dataset.link}${week}#week-${week}`);
});
