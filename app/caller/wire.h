// What crosses the reviewers' socket: lists of byte strings, and never a descriptor.
#pragma once

#include <string>
#include <vector>

#include "base/fd.h"
#include "base/result.h"

namespace mailcell::app::caller {

using Fields = std::vector<std::string>;

// `path` fits a socket's address.
Result<Fd> ConnectTo(const std::string& path);
// Anyone who can reach `path` may connect. Replaces a socket on which nobody listens.
Result<Fd> ListenAt(const std::string& path);
// As the kernel saw them when they connected.
Result<unsigned> PeerOf(int socket);

Status SendFields(int socket, const Fields& fields);
// At least one field.
Result<Fields> ReceiveFields(int socket, std::size_t max_bytes);

// The first field of an outcome is empty, or else the code of the error in the second.
Fields PackOutcome(Result<Fields> outcome);
Result<Fields> UnpackOutcome(Fields fields);

}  // namespace mailcell::app::caller
