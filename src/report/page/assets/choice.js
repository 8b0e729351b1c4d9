// Choosing a variant in one place chooses it wherever else it is offered.

const menus = [...document.querySelectorAll('.choice select')];

function show(menu, index) {
  menu.selectedIndex = index;
  const parts = menu.closest('.choice').querySelectorAll(':scope > div');
  for (const [at, part] of parts.entries()) part.hidden = at !== index;
}

for (const menu of menus) {
  menu.disabled = false;
  menu.addEventListener('change', () => {
    const { top } = menu.getBoundingClientRect();
    for (const other of menus) {
      const index =
        other === menu ? menu.selectedIndex : [...other.options].findIndex(({ value }) => value === menu.value);
      if (index >= 0) show(other, index);
    }
    // What lies above may have changed its height.
    scrollBy(0, menu.getBoundingClientRect().top - top);
  });
}
