// Opens the folds for printing, in browsers where the style sheet cannot.

let opened = [];

addEventListener('beforeprint', () => {
  opened = [...document.querySelectorAll('details:not([open], .extra)')];
  for (const fold of opened) fold.open = true;
});

addEventListener('afterprint', () => {
  for (const fold of opened) fold.open = false;
});
