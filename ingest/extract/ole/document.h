// The readers of what a compound file holds.
#pragma once

#include <string_view>

#include "ingest/extract/office/content.h"
#include "ingest/extract/ole/compound.h"

namespace mailcell::ingest::extract::ole {

void MarkEncrypted(const office::Document& document);
void MarkDamaged(const office::Document& document);
// Each marks the entry and returns false if a limit is passed.
bool HasRoomFor(const office::Document& document, std::size_t text_bytes);
bool Expand(const office::Document& document, std::size_t bytes);

void ReadWord(const Storage& root, const office::Document& document);
void ReadExcel(std::string_view workbook, const office::Document& document);
void ReadPowerPoint(const Storage& root, const office::Document& document);

// Title, author, comments and the like become hidden text.
void ReadSummary(const Storage& root, const office::Document& document);
// Raises `macro` if `storage` holds a VBA project with any module.
void FindMacros(const Storage& storage, const office::Document& document);
// If `object` only wraps a file or links to one, reads that and returns true.
bool ReadWrappedFile(const Storage& object, const office::Document& document);
// Makes a child of an embedded object.
void ReadObject(const Storage& object, const office::Document& document);
// Makes children of the PNG and JPEG pictures among the drawing records in `stream`.
void ReadPictures(std::string_view stream, const office::Document& document);

// What the Windows Packager writes around a file that is dropped into a document.
void ReadPackage(std::string_view native, const office::Document& document);

}  // namespace mailcell::ingest::extract::ole
