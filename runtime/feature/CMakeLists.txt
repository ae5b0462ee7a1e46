# Header-only, for C99 and C++17. An implementation links nothing.
vigil_component(feature)
