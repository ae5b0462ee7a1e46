find_package(fmt REQUIRED)

vigil_component(check
  SOURCES amounts.cpp calls.cpp check.cpp claims.cpp constants.cpp declarations.cpp embedded.cpp
          externs.cpp features.cpp
          fields.cpp foreign.cpp intervals.cpp keys.cpp kinds.cpp layout.cpp lowering.cpp names.cpp
          operands.cpp patterns.cpp places.cpp properties.cpp regexes.cpp sentence_parts.cpp
          symbols.cpp terms.cpp variables.cpp when.cpp where.cpp windows.cpp
  PUBLIC vigil::logic
  PRIVATE vigil::syntax vigil::regex fmt::fmt)
