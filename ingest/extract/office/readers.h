// The readers of office formats, and what they share. Only this folder includes this.
#pragma once

#include <string>
#include <string_view>

#include "ingest/extract/office/content.h"
#include "ingest/extract/office/office_package.h"

namespace mailcell::ingest::extract::office {

// The code of a format that Excel has built in. Dates that would follow the reader's locale are
// given as ISO 8601.
std::string_view BuiltInNumberFormat(int id);

// `value` as a cell with the format `code` shows it (ECMA-376, 18.8.31), with English names and
// separators. Empty if the format hides it. Days count from 1900, or from 1904.
std::string FormatNumber(double value, std::string_view code, bool from_1904);

// OpenDocument text, spreadsheets, presentations and drawings.
void ReadOdf(OfficePackage& package);
// The form that is one XML file.
void ReadFlatOdf(pugi::xml_node root, OfficePackage& package);

// Types and reads a Word, Excel or PowerPoint document in any of its Office Open XML forms.
void ReadOoxml(OfficePackage& package);

// Makes a child of what an OLE 1 object holds (MS-OLEDS, 2.2), or reports what it links to.
void ReadRtfObject(std::string_view object, const Document& document);

}  // namespace mailcell::ingest::extract::office
