// mailcell-guest: process 1 of every cell.

#include "ingest/guest/session.h"

int main() {
  mailcell::ingest::guest::GuestWork work;
  return mailcell::ingest::guest::RunGuest(work);
}
