# Each folder includes only those listed before it.
foreach(folder story input content rules import scenario expedition stats harness studies speed api desk cli)
  add_subdirectory(${folder})
endforeach()
