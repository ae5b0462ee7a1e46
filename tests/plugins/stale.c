/* As a plug-in for an earlier vigil, it calls a function that this one does not have. */
void vigil_gone(void);
void vigil_plugin_offer(void) { vigil_gone(); }

const char* vigil_plugin_version(void) { return "0.0.1"; }
