// For libraries that only the child that needs them opens, so that other forks stay cheap.
#pragma once

#include <dlfcn.h>

// A library's function, with the type that its header declares.
#define FUNCTION_OF(library, name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))
