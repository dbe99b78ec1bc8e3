// Standard Webhooks: a signed POST of JSON.
#pragma once

#include <string>

#include "approval/dispatch/transport.h"

namespace mailcell::approval::dispatch {

// The key in a file that holds "whsec_" and base64.
Result<std::string> ReadWebhookKey(const std::string& secret_file);
// For a person. Leaves out the path, which is a secret at many services.
std::string DescribeWebhook(const WebhookSettings& webhook);
// `id` must be the same whenever the same event is posted. Unsigned if there is no secret.
SendResult PostWebhook(const WebhookSettings& webhook, const std::string& id,
                       const std::string& json, Duration timeout);

}  // namespace mailcell::approval::dispatch
