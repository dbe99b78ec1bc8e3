#pragma once

#include "ingest/model/mail_text.h"  // IWYU pragma: export
