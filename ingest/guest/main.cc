// mailcell-guest: process 1 of every cell.

#include "ingest/guest/session.h"

int main() {
  mailcell::GuestWork work;
  return mailcell::RunGuest(work);
}
