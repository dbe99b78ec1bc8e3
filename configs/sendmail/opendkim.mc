dnl For /etc/mail/sendmail.mc, above MAILER_DEFINITIONS: OpenDKIM, OpenDMARC, then mailcell.
dnl F=T keeps mail from mailcell while the filters that remove forged results are down.
INPUT_MAIL_FILTER(`opendkim', `S=inet:8891@127.0.0.1, F=T')dnl
INPUT_MAIL_FILTER(`opendmarc', `S=inet:8893@127.0.0.1, F=T')dnl
INPUT_MAIL_FILTER(`mailcell', `S=unix:/run/mailcell/milter.sock, F=T, T=S:30s;R:30s;E:5m')dnl
