sandbox_parts = static_library('sandbox', 'controls.c', 'game.c', 'hero.c', 'level.c', 'past.c', 'screen.c',
  c_args: strict_warnings,
  dependencies: [scree_io_dep, sdl],
)
sandbox_dep = declare_dependency(link_with: sandbox_parts, include_directories: '.', dependencies: [scree_io_dep, sdl])

executable('scree-sandbox', 'main.c', c_args: strict_warnings, dependencies: sandbox_dep)
