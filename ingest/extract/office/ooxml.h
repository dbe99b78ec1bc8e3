#pragma once

#include "ingest/extract/office/office_package.h"

namespace mailcell::ingest::extract::office {

// Types and reads a Word, Excel or PowerPoint document in any of its Office Open XML forms.
void ReadOoxml(OfficePackage& package);

}  // namespace mailcell::ingest::extract::office
