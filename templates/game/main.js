{{ player }}
Clicker.start({
  id: {{ game.id }},
  language: {{ game.language }},
  currency: {{ main.name }},
  singular: {{ main.singular }},
  pwa: {{ pwa }},
  sounds: {{ sounds }},
  font: {{ look.font_family }},
  rules: {{ rules }},
  core: {{ core }},
});
