dnl For /etc/mail/sendmail.mc, above MAILER_DEFINITIONS: rspamd, then mailcell.
dnl F=T keeps mail from mailcell while the filter that removes forged results is down.
dnl Given {daemon_name}, rspamd would put "MTA-v4" on its results in place of the host's name.
define(`confMILTER_MACROS_CONNECT', ``j, _, {if_name}, {if_addr}'')dnl
INPUT_MAIL_FILTER(`rspamd', `S=inet:11332@127.0.0.1, F=T, T=R:2m')dnl
INPUT_MAIL_FILTER(`mailcell', `S=unix:/run/mailcell/milter.sock, F=T, T=S:30s;R:30s;E:5m')dnl
