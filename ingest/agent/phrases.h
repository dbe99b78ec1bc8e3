#pragma once

#include "ingest/model/phrases.h"  // IWYU pragma: export
