# On the shared library, as the hosts in other languages are.
if has_shared and get_option('hosts')
  add_languages('cpp', native: false)
  shared_dep = declare_dependency(link_with: shared_scree, include_directories: public_includes)
  executable('reference-c', 'reference.c', c_args: strict_warnings, dependencies: shared_dep)
  executable('reference-cpp', 'reference.cpp',
    cpp_args: strict_cpp_warnings,
    include_directories: cpp_binding,
    dependencies: [shared_dep, dependency('threads')],
  )
endif
