# A script that writes the header OUTPUT, which names the VERSION and a digest of the HEADERS.
foreach(header IN LISTS HEADERS)
  file(SHA256 ${header} one)
  string(SHA256 digest "${digest}${one}")
endforeach()
string(SUBSTRING ${digest} 0 12 digest)
file(WRITE ${OUTPUT} "#pragma once\n#define VIGIL_HEADERS_VERSION \"${VERSION}+${digest}\"\n")
