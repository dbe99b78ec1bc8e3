// Reads an MTA's aliases from files. A table on a server is never asked.
#pragma once

#include "app/mta/aliases.h"
#include "app/mta/postfix.h"
#include "app/mta/sendmail.h"

namespace mailcell::app::mta {

AliasTables ReadAliasTables(const PostfixSettings& postfix);
AliasTables ReadAliasTables(const SendmailSettings& sendmail);

}  // namespace mailcell::app::mta
