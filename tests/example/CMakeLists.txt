foreach(scope "Globally" "Before {r}" "After {q}" "Between {q} and {r}" "After {q} until {r}")
  string(MAKE_C_IDENTIFIER "${scope}" name)
  string(REGEX REPLACE "_+" "_" name "${name}")
  string(REGEX REPLACE "_$" "" name "${name}")
  add_test(NAME example/${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/catalogue.sh $<TARGET_FILE:vigil> "${scope}")
endforeach()
