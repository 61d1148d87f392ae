# Each folder includes only those listed before it.
foreach(folder input content rules import scenario expedition stats harness studies cli)
  add_subdirectory(${folder})
endforeach()
