find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)

vigil_component(report
  SOURCES check_all.cpp circumstances.cpp claim_verdicts.cpp claim_words.cpp evidence.cpp
          explain.cpp explain_claim.cpp in_order.cpp json.cpp junit.cpp keys.cpp notices.cpp
          outline.cpp overview.cpp sentences.cpp shares.cpp stints.cpp text.cpp verdicts.cpp wording.cpp
          files.cpp places.cpp rotation.cpp row_verdicts.cpp scribe.cpp violation_json.cpp
  PUBLIC vigil::run
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)
