// usage: mailcell-empty-milter SOCKET
// The baseline for intake: it is shown every step of every mail, and does nothing.

#include <sys/stat.h>

#include <libmilter/mfapi.h>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto go_on = [](SMFICTX*, auto...) -> sfsistat { return SMFIS_CONTINUE; };
  smfiDesc filter{.xxfi_name = argv[0], .xxfi_version = SMFI_VERSION};
  filter.xxfi_connect = go_on;
  filter.xxfi_helo = go_on;
  filter.xxfi_envfrom = go_on;
  filter.xxfi_envrcpt = go_on;
  filter.xxfi_header = go_on;
  filter.xxfi_eoh = go_on;
  filter.xxfi_body = go_on;
  filter.xxfi_eom = go_on;
  umask(007);
  const bool ready = smfi_register(filter) == MI_SUCCESS && smfi_setconn(argv[1]) == MI_SUCCESS;
  return ready && smfi_main() == MI_SUCCESS ? 0 : 1;
}
