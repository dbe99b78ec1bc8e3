// OpenDocument text, spreadsheets, presentations and drawings.
#pragma once

#include "ingest/extract/office/office_package.h"

namespace mailcell::ingest::extract::office {

void ReadOdf(OfficePackage& package);
// The form that is one XML file.
void ReadFlatOdf(pugi::xml_node root, OfficePackage& package);

}  // namespace mailcell::ingest::extract::office
