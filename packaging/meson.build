if meson.is_subproject()
  subdir_done()
endif

install_subdir('../include/scree', install_dir: get_option('includedir'),
  exclude_files: has_io ? [] : ['io.h', 'stream.h'])

install_headers('../bindings/cpp/scree/scree.hpp', subdir: 'scree')

core_links = get_option('threads') ? ['-pthread'] : []
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'scree',
  description: 'Simulates every pixel of a 2D world and grows its caves',
  libraries: has_shared ? shared_scree : libscree,
  libraries_private: core_links,
  requires_private: has_hwloc ? ['hwloc'] : [],
)
if has_io
  pkgconfig.generate(
    name: 'scree-io',
    description: 'Pictures, material files, saves and streaming for scree',
    libraries: has_shared ? shared_scree_io : libscree_io,
    requires: 'scree',
    requires_private: io_packages,
  )
endif

cmake_folder = get_option('libdir') / 'cmake' / 'scree'
up = '../..'
foreach part : get_option('libdir').split('/')
  up += '/..'
endforeach
facts = {
  'VERSION': meson.project_version(),
  'TO_PREFIX': up,
  'LIBDIR': get_option('libdir'),
  'BINDIR': get_option('bindir'),
  'INCLUDEDIR': get_option('includedir'),
  'SOVERSION': soversion,
  'CORE_LINKS': ';'.join(core_links + (has_hwloc ? ['hwloc'] : [])),
}
foreach name : ['screeConfig.cmake', 'screeConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, configuration: facts, format: 'cmake@', install_dir: cmake_folder)
endforeach
