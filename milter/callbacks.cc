#include "milter/callbacks.h"

#include <exception>

#include "base/log.h"

namespace mailcell::milter {
namespace {

constexpr unsigned long kActions = SMFIF_ADDHDRS | SMFIF_CHGHDRS | SMFIF_QUARANTINE;

// libmilter gives its callbacks no argument of ours.
MilterContext* shared = nullptr;

// Keeps exceptions out of libmilter, and turns them into a deferral.
template <typename Step>
sfsistat Guarded(SMFICTX* session, const Step& step) noexcept {
  try {
    if (smfi_getpriv(session) == nullptr) smfi_setpriv(session, new Connection(session, *shared));
    return step(*static_cast<Connection*>(smfi_getpriv(session)));
  } catch (const std::exception& error) {
    Log("deferred", {{"reason", error.what()}});
    return SMFIS_TEMPFAIL;
  }
}

sfsistat Negotiate(SMFICTX* session, unsigned long /*actions*/, unsigned long offered_steps,
                   unsigned long /*unused*/, unsigned long /*unused*/, unsigned long* actions,
                   unsigned long* steps, unsigned long* reserved, unsigned long* reserved_too) {
  *actions = kActions;
  // No step of a mail is skipped. Postfix would still send its macros, get no answer, and over TCP
  // wait 40 ms for our delayed acknowledgement before it could send the next step.
  *steps = offered_steps & (SMFIP_HDR_LEADSPC | SMFIP_NOUNKNOWN);
  *reserved = *reserved_too = 0;
  return Guarded(session, [&](Connection& connection) {
    connection.set_exact_headers((*steps & SMFIP_HDR_LEADSPC) != 0);
    return SMFIS_CONTINUE;
  });
}

sfsistat Close(SMFICTX* session) {
  delete static_cast<Connection*>(smfi_getpriv(session));
  smfi_setpriv(session, nullptr);
  return SMFIS_CONTINUE;
}

}  // namespace

Status RegisterCallbacks(MilterContext& context) {
  shared = &context;
  smfiDesc filter{
      .xxfi_name = Mutable("mailcell"), .xxfi_version = SMFI_VERSION, .xxfi_flags = kActions};
  filter.xxfi_negotiate = Negotiate;
  filter.xxfi_connect = [](SMFICTX* session, char*, sockaddr* client) {
    return Guarded(session, [&](Connection& c) { return c.Connect(client); });
  };
  filter.xxfi_helo = [](SMFICTX* session, char* name) {
    return Guarded(session, [&](Connection& c) { return c.Helo(name); });
  };
  filter.xxfi_envfrom = [](SMFICTX* session, char** words) {
    return Guarded(session, [&](Connection& c) { return c.From(words[0]); });
  };
  filter.xxfi_envrcpt = [](SMFICTX* session, char** words) {
    return Guarded(session, [&](Connection& c) { return c.To(words[0]); });
  };
  filter.xxfi_data = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.Append(""); });
  };
  filter.xxfi_header = [](SMFICTX* session, char* name, char* value) {
    return Guarded(session, [&](Connection& c) { return c.Header(name, value); });
  };
  filter.xxfi_eoh = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.EndOfHeader(); });
  };
  filter.xxfi_body = [](SMFICTX* session, unsigned char* bytes, std::size_t size) {
    const std::string_view chunk(reinterpret_cast<const char*>(bytes), size);
    return Guarded(session, [&](Connection& c) { return c.Append(chunk); });
  };
  filter.xxfi_eom = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.EndOfMessage(); });
  };
  filter.xxfi_abort = [](SMFICTX* session) {
    return Guarded(session, [](Connection& c) { return c.Abort(); });
  };
  filter.xxfi_close = Close;
  if (smfi_register(filter) != MI_SUCCESS) return Fail(Code::kFailed, "libmilter refused us");
  return {};
}

}  // namespace mailcell::milter
