# Puts in the wheel each library that `library` loads, but for the C and C++ runtimes.
file(GET_RUNTIME_DEPENDENCIES
  LIBRARIES ${library}
  RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
foreach(link IN LISTS needed)
  cmake_path(GET link FILENAME soname)
  file(REAL_PATH ${link} file)
  file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/driftlock RENAME ${soname})
endforeach()
