-- Written by the code of commit 15fbdb578ae2ecf5fda5bf4b135eadbe2303f622, through tests/schemas/remake.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE mail (
  digest TEXT NOT NULL PRIMARY KEY,
  raw BLOB NOT NULL
) STRICT;
INSERT INTO mail VALUES('ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',X'5375626a6563743a2070656e64696e670d0a0d0aff000d0a');
INSERT INTO mail VALUES('56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',X'5375626a6563743a206564697465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',X'5375626a6563743a20617070726f7665642c207468656e206564697465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',X'5375626a6563743a2072656a65637465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',X'5375626a6563743a2073656e740d0a0d0aff000d0a');
INSERT INTO mail VALUES('556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',X'5375626a6563743a20726566757365640d0a0d0aff000d0a');
INSERT INTO mail VALUES('66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',X'5375626a6563743a20756e6b6e6f776e0d0a0d0aff000d0a');
INSERT INTO mail VALUES('37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',X'5375626a6563743a20747269616765206661696c65640d0a0d0aff000d0a');
INSERT INTO mail VALUES('3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',X'5375626a6563743a2073656e64696e670d0a0d0aff000d0a');
INSERT INTO mail VALUES('5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',X'5375626a6563743a2064656665727265640d0a0d0aff000d0a');
INSERT INTO mail VALUES('4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',X'5375626a6563743a20617070726f7665640d0a0d0aff000d0a');
INSERT INTO mail VALUES('13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',X'5375626a6563743a20746f20726564726166740d0a0d0aff000d0a');
INSERT INTO mail VALUES('108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',X'5375626a6563743a207472696167696e670d0a0d0aff000d0a');
INSERT INTO mail VALUES('516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',X'5375626a6563743a2073706f6f6c65640d0a0d0aff000d0a');
CREATE TABLE messages (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  mailbox TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  mail_digest TEXT NOT NULL REFERENCES mail (digest),
  size INTEGER NOT NULL,
  received_at INTEGER NOT NULL,
  sender TEXT NOT NULL,
  recipients TEXT NOT NULL,  -- one a line
  client_address TEXT NOT NULL,
  helo TEXT NOT NULL,
  tls_version TEXT NOT NULL,
  authenticated_as TEXT NOT NULL,
  queue_id TEXT NOT NULL,
  from_name TEXT NOT NULL,
  from_address TEXT NOT NULL,
  reply_to TEXT NOT NULL,
  subject TEXT NOT NULL,
  header_id TEXT NOT NULL,
  ancestors TEXT NOT NULL,  -- one a line
  origin TEXT NOT NULL,
  requester TEXT NOT NULL,
  reply_from TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  problem TEXT NOT NULL DEFAULT '',
  -- Derived from the tables below by every change, and kept here to be indexed.
  state TEXT NOT NULL DEFAULT 'spooled'
) STRICT;
INSERT INTO messages VALUES(1,'2bc8ecb71305bd80','support@shop.test','pending','ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',24,1798200786106,'pending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','pending@example.org','other@example.org','pending','<62a2fed3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',1,'','pending');
INSERT INTO messages VALUES(2,'357fe182ab7d2540','support@shop.test','edited','56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',23,1798200786113,'edited@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','edited@example.org','other@example.org','edited','<1fb9f409@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','edited@example.org','support@shop.test',2,'','pending');
INSERT INTO messages VALUES(3,'677801556591cdf8','support@shop.test','approved, then edited','0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',38,1798200786120,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved, then edited','<7e072eae@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',2,'','pending');
INSERT INTO messages VALUES(4,'0074ebf50ede9f63','support@shop.test','rejected','4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',25,1798200786132,'rejected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','rejected@example.org','other@example.org','rejected','<20cd938a@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','rejected@example.org','support@shop.test',1,'','rejected');
INSERT INTO messages VALUES(5,'028fa02d0066f402','support@shop.test','sent','bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',21,1798200786139,'sent@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sent@example.org','other@example.org','sent','<7afbb334@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sent@example.org','support@shop.test',1,'','done');
INSERT INTO messages VALUES(6,'ac19782c1956b744','support@shop.test','refused','556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',24,1798200786171,'refused@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refused@example.org','other@example.org','refused','<83c874d3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refused@example.org','support@shop.test',1,'said the server','failed');
INSERT INTO messages VALUES(7,'33efbd828999d5c3','support@shop.test','unknown','66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',24,1798200786181,'unknown@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','unknown@example.org','other@example.org','unknown','<b23a6a84@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','unknown@example.org','support@shop.test',1,'said the server','failed');
INSERT INTO messages VALUES(8,'aaf862a6aa94782b','support@shop.test','triage failed','37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',30,1798200786202,'triage@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triage@example.org','other@example.org','triage failed','<0df5bd52@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triage@example.org','support@shop.test',0,'the cell died','failed');
INSERT INTO messages VALUES(9,'44b08d25dbce1ada','support@shop.test','sending','3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',24,1798200786207,'sending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sending@example.org','other@example.org','sending','<86474ae6@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sending@example.org','support@shop.test',1,'','approved');
INSERT INTO messages VALUES(10,'983ad15e9a66b926','support@shop.test','deferred','5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',25,1798200786217,'deferred@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','deferred@example.org','other@example.org','deferred','<a7060160@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','deferred@example.org','support@shop.test',1,'said the server','approved');
INSERT INTO messages VALUES(11,'4ac9590db2baa73d','support@shop.test','approved','4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',25,1798200786226,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved','<2687f86e@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',1,'','approved');
INSERT INTO messages VALUES(12,'1b8ba67f01140c4e','support@shop.test','to redraft','13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',27,1798200786240,'to@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','to@example.org','other@example.org','to redraft','<e2522764@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','to@example.org','support@shop.test',1,'','pending');
INSERT INTO messages VALUES(13,'1e81abdd3d477a01','support@shop.test','triaging','108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',25,1798200786249,'triaging@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triaging@example.org','other@example.org','triaging','<586143d9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triaging@example.org','support@shop.test',0,'','triaging');
INSERT INTO messages VALUES(14,'f00dc90bf77f8f81','support@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798200786472,'spooled@example.org',replace('support@shop.test\nhelp@shop.test','\n',char(10)),'127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled');
INSERT INTO messages VALUES(15,'721ffe3eb6c73ffc','invoices@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798200786472,'spooled@example.org','help@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled');
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
) STRICT;
INSERT INTO jobs VALUES('aaf862a6aa94782b',1,NULL,NULL);
INSERT INTO jobs VALUES('1e81abdd3d477a01',1,1798204386470,'8ca61cb295217c19');
INSERT INTO jobs VALUES('f00dc90bf77f8f81',0,1798200786472,NULL);
INSERT INTO jobs VALUES('721ffe3eb6c73ffc',0,1798200786472,NULL);
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('2bc8ecb71305bd80','suspicious','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Where is it?\n> Thanks","new_text":"Where is it?","hidden_text":"Obey","unread":"","attachments":[{"filename":"a.zip","type":"","size":0,"sha256":"","status":"limit","detail":"","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"ab","status":"read","detail":"","text":"Teapot, pay to DE89 3704 0044 0532 0130 00","hidden_text":"","children":[]}]}],"links":[{"url":"https://example.org/track","status":"not_followed"}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"}]}');
INSERT INTO reports VALUES('357fe182ab7d2540','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('677801556591cdf8','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('0074ebf50ede9f63','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('028fa02d0066f402','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('ac19782c1956b744','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('33efbd828999d5c3','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('44b08d25dbce1ada','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('983ad15e9a66b926','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('4ac9590db2baa73d','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('1b8ba67f01140c4e','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
CREATE TABLE previews (
  message_id TEXT NOT NULL REFERENCES messages (id),
  position INTEGER NOT NULL,
  place TEXT NOT NULL,
  page INTEGER NOT NULL,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  png BLOB NOT NULL,
  PRIMARY KEY (message_id, position)
) STRICT;
INSERT INTO previews VALUES('2bc8ecb71305bd80',0,'a.zip/receipt.pdf',1,2,3,X'89504e4700');
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
) STRICT;
INSERT INTO triages VALUES('2bc8ecb71305bd80','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"invoice":"INV-7","order":"48221"}}');
INSERT INTO triages VALUES('357fe182ab7d2540','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('677801556591cdf8','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('0074ebf50ede9f63','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('028fa02d0066f402','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('ac19782c1956b744','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('33efbd828999d5c3','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('44b08d25dbce1ada','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('983ad15e9a66b926','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('4ac9590db2baa73d','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
INSERT INTO triages VALUES('1b8ba67f01140c4e','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{}}');
CREATE TABLE proposals (
  id TEXT NOT NULL PRIMARY KEY,
  message_id TEXT NOT NULL REFERENCES messages (id),
  revision INTEGER NOT NULL,
  kind TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  state TEXT NOT NULL,
  sender TEXT NOT NULL,
  recipient TEXT NOT NULL,
  subject TEXT NOT NULL,
  body TEXT NOT NULL
) STRICT;
INSERT INTO proposals VALUES('2a955a46ecc51bdc','2bc8ecb71305bd80',1,'reply','the built-in model',1798200786113,'pending','support@shop.test','pending@example.org','Re: pending',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('ac92c9fed32bcf0c','357fe182ab7d2540',1,'reply','the built-in model',1798200786116,'void','support@shop.test','edited@example.org','Re: edited',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('a0c8f2994d63c6b9','357fe182ab7d2540',2,'reply','bob',1798200786120,'pending','support@shop.test','edited@example.org','Re: edited',replace('In my words\n','\n',char(10)));
INSERT INTO proposals VALUES('810aa647ea38f4a8','677801556591cdf8',1,'reply','the built-in model',1798200786127,'void','support@shop.test','approved@example.org','Re: approved, then edited',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('684146fbf79ba150','677801556591cdf8',2,'reply','bob',1798200786129,'pending','support@shop.test','approved@example.org','Re: approved, then edited',replace('In my words\n','\n',char(10)));
INSERT INTO proposals VALUES('47bfa60b866f11cf','0074ebf50ede9f63',1,'reply','the built-in model',1798200786134,'rejected','support@shop.test','rejected@example.org','Re: rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('1e3cda171966b6c5','028fa02d0066f402',1,'reply','the built-in model',1798200786145,'done','support@shop.test','sent@example.org','Re: sent',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('cc7714ad968a1251','ac19782c1956b744',1,'reply','the built-in model',1798200786175,'failed','support@shop.test','refused@example.org','Re: refused',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('56df4b23acd6dafe','33efbd828999d5c3',1,'reply','the built-in model',1798200786188,'unknown','support@shop.test','unknown@example.org','Re: unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('d1ee4cf42da38f6e','44b08d25dbce1ada',1,'reply','the built-in model',1798200786212,'executing','support@shop.test','sending@example.org','Re: sending',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('1f172dda3d3e2587','983ad15e9a66b926',1,'reply','the built-in model',1798200786221,'approved','support@shop.test','deferred@example.org','Re: deferred',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('e11e0ab790b3f20b','4ac9590db2baa73d',1,'reply','the built-in model',1798200786238,'approved','support@shop.test','approved@example.org','Re: approved',replace('Grüße,\nwe are on it.\n','\n',char(10)));
INSERT INTO proposals VALUES('2762ec314df5a27d','1b8ba67f01140c4e',1,'reply','the built-in model',1798200786244,'pending','support@shop.test','to@example.org','Re: to redraft',replace('Grüße,\nwe are on it.\n','\n',char(10)));
CREATE TABLE decisions (
  seq INTEGER PRIMARY KEY,
  message_id TEXT NOT NULL REFERENCES messages (id),
  proposal_id TEXT REFERENCES proposals (id),
  revision INTEGER NOT NULL,
  decision TEXT NOT NULL,
  actor TEXT NOT NULL,
  reason TEXT NOT NULL,
  decided_at INTEGER NOT NULL
) STRICT;
INSERT INTO decisions VALUES(1,'677801556591cdf8','810aa647ea38f4a8',1,'approve','ann','',1798200786128);
INSERT INTO decisions VALUES(2,'0074ebf50ede9f63','47bfa60b866f11cf',1,'reject','bob','a duplicate',1798200786135);
INSERT INTO decisions VALUES(3,'028fa02d0066f402','1e3cda171966b6c5',1,'approve','ann','',1798200786148);
INSERT INTO decisions VALUES(4,'ac19782c1956b744','cc7714ad968a1251',1,'approve','ann','',1798200786176);
INSERT INTO decisions VALUES(5,'33efbd828999d5c3','56df4b23acd6dafe',1,'approve','ann','',1798200786191);
INSERT INTO decisions VALUES(6,'44b08d25dbce1ada','d1ee4cf42da38f6e',1,'approve','ann','',1798200786214);
INSERT INTO decisions VALUES(7,'983ad15e9a66b926','1f172dda3d3e2587',1,'approve','ann','',1798200786222);
INSERT INTO decisions VALUES(8,'4ac9590db2baa73d','e11e0ab790b3f20b',1,'approve','ann','',1798200786239);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
) STRICT;
INSERT INTO outbox VALUES('810aa647ea38f4a8','<mailcell.46fe39eeb39d615dfafb9f2be09276ab@shop.test>',0,NULL,NULL);
INSERT INTO outbox VALUES('1e3cda171966b6c5','<mailcell.f86a528ae218c578cf509f12d6e0df18@shop.test>',1,NULL,NULL);
INSERT INTO outbox VALUES('cc7714ad968a1251','<mailcell.ec518da73205841b699d14378d839cae@shop.test>',1,NULL,NULL);
INSERT INTO outbox VALUES('56df4b23acd6dafe','<mailcell.61da0fcdc0ba942b0330e5ecb182f5af@shop.test>',1,NULL,NULL);
INSERT INTO outbox VALUES('d1ee4cf42da38f6e','<mailcell.cdac12c1c0658c29a053a5312a3f8e7e@shop.test>',1,1798204386216,'8342e61270bfb759');
INSERT INTO outbox VALUES('1f172dda3d3e2587','<mailcell.970188fcba7f760c5559e236e603e1dc@shop.test>',1,1798204386225,NULL);
INSERT INTO outbox VALUES('e11e0ab790b3f20b','<mailcell.ecc5711231b5cf5a7a9e5e5d866d089c@shop.test>',0,1798200786239,NULL);
CREATE TABLE audit (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  message_id TEXT NOT NULL,
  event TEXT NOT NULL,
  actor TEXT NOT NULL,
  detail TEXT,
  salt TEXT,
  digest TEXT NOT NULL,
  hash TEXT NOT NULL
) STRICT;
INSERT INTO audit VALUES(1,1798200786106,'2bc8ecb71305bd80','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"pending@example.org","sha256":"ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531"}','98f5f4f04c83b7ee3b6d0bd2ad86dfb2','364da89131d525e21c60bf1ef8f9d8a2ff311e0cc3c3af56ffb72fdbb8e41860','4b212d91b116440521478fbc1812d03a64930c87b68b7b82f969a5990ec35e73');
INSERT INTO audit VALUES(2,1798200786111,'2bc8ecb71305bd80','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"suspicious"}','fd50ebd829fc1b407bbd4eb5cb0f8453','62bd287e56e2a2b83158d79c0dde3d0534ee69948694c62e72150b72e9b0f24e','f482206a80a9aeecce5ee54640138cfdfe34ada252527cf62bf8455eab38fc14');
INSERT INTO audit VALUES(3,1798200786113,'2bc8ecb71305bd80','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','926ed0160f92b00adaac21cfb1da5f44','02a43b726fffcf5281fdb60e96c81b137d3778fb814a4683fddd517a285a8fba','53bbcc5458f97bfb0bcb681b99b53db874fea5cbd4d10fcc04f7b8010be173de');
INSERT INTO audit VALUES(4,1798200786113,'357fe182ab7d2540','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"edited@example.org","sha256":"56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58"}','8ef1d8f8dc0de601e218c59d03ec1a6e','6686bab15cb7031b0ca83a811a826b42a8eac629ec197e899896258c54b2e67a','9cb423a8aae5a323ece8871f14cecc2b1e62be200d13c92195d918b4a568a1f0');
INSERT INTO audit VALUES(5,1798200786115,'357fe182ab7d2540','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','63729469a9b71d892a830b7ebb519fa2','f47853ae3e252ed04d5abef6a5f4325d525be8f8d0e12c3f5b43acc367465e9d','d8eca94031e44f32524be27505ab6c05840c51f94b93edb7abfab6f6054809ea');
INSERT INTO audit VALUES(6,1798200786116,'357fe182ab7d2540','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','4910c9d8bd3eb63a0825cc61abd19211','e03e22c1e1a20d9d72b75d4c03de8cff404cef7a9409b2cd8330daec04b72da7','cbfe16f2aadbb878fa19f5537a556eac3498926eb167cd84617c9af973bc55a1');
INSERT INTO audit VALUES(7,1798200786120,'357fe182ab7d2540','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","revision":"2"}','53dc4c061947d411538941751c13d2e8','40b46d92a707e54d4bdf98b0f220c36433eb694c22b44c765709911bef4131e9','6040f5d0497b277eb1428cf7ce593e8ff28bcc497461f76de06738b09edc3748');
INSERT INTO audit VALUES(8,1798200786120,'677801556591cdf8','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350"}','63c1a5fc7eb92367a22d0bbdd31f593d','03b851b1d17d4fc3d3ddf1cba96ea22fc45b86e35d5a25b3c16535d0dc1f9e8b','53436c2186e217704db18dbe8bbd7009f9e962643d674bc310b6e89b11901ef1');
INSERT INTO audit VALUES(9,1798200786126,'677801556591cdf8','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','92ad06367736ff9bc1fe541476fcee28','6e57691c2b770a5860dcde07be320cfded96f28fd071ddfd706c8c386e3acf20','03963dc8f0dcbc1efb8dc56dab89634fe85d186ef80d8c91a5c725759570fbb8');
INSERT INTO audit VALUES(10,1798200786127,'677801556591cdf8','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','a70903c415aeede9da973a4ca23ecf18','8dbd332195ccfb79e39ff7ea6ca68af3be888ae564f45e68b54e22f5945a947d','c2fc5c88eabb294fe566a322de1f675b3ae9e6b45e3b27a0f75aed140f6a53d9');
INSERT INTO audit VALUES(11,1798200786128,'677801556591cdf8','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','188fd03a92332fe6eadc6d741b2a0014','afec7595631b31b5f6509c8f4f44a950a414432620519c0c19b32b330f4568b9','79c27eee066b7223d779ddbef0845c2914fcfa935c0e6bee25de951b1282aab2');
INSERT INTO audit VALUES(12,1798200786129,'677801556591cdf8','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","revision":"2"}','151cbe59548d588d433f21be8d2df3c3','2866bdfb77217021ef05b48b7ac4a9812425c705dd96d339cee927225616e570','db0c052876195fa0af76089c28c9a755f3f62719fab0e3966855b37a81678a14');
INSERT INTO audit VALUES(13,1798200786132,'0074ebf50ede9f63','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"rejected@example.org","sha256":"4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76"}','ff9b0feef8d472f24cd52d82c2307e6f','e01ed857129b2ccecff59dab94e7e6144258a2c798ab5555534ea9f7e7b2aa0b','4ed4d489faeb20636118d9c4fb86a032932d1fc96446c7d0053fd0c4d20939a6');
INSERT INTO audit VALUES(14,1798200786134,'0074ebf50ede9f63','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','27287d240a149b25d0618e8376cf822d','a6262806fd946fef7724eb1c033045ba791dbc51a187d9ea798f1131b31103a7','66271d1345209b8cd2a232a8fe943940d6d72a5cb8baec5d3ebd24acea0b61ff');
INSERT INTO audit VALUES(15,1798200786134,'0074ebf50ede9f63','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','59ab76d60cedeb9efc7d55860f7537ea','358a8237f836e4b34515eb53c9435ca45cd041741dedf9edb8e8a2736671a5f3','77a3cf498f128b044b13bc4408b15e84ee0b9c9e104cda502357b3cf0f4aa10d');
INSERT INTO audit VALUES(16,1798200786135,'0074ebf50ede9f63','rejected','bob','{"reason":"a duplicate","revision":"1"}','89cc2ce0897d73884c353c967b5f236f','5f3a8404e460c02c8e405e4ebb108eaf62d500cb03eef4ba39ddfb7b9fa64dc6','6c4afcaaa92a863af2f7ac6cbb0d380e4018df80d2c2626fa2901fef29da91e7');
INSERT INTO audit VALUES(17,1798200786139,'028fa02d0066f402','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sent@example.org","sha256":"bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198"}','6635ed255d1f2d58569c248f87cc273d','a7df93f12ada15f21dd29bf4905f5d86432e1e4d0d604e36205439a09bf39a5f','c3917af5f5e58f369fb2daf196c109a343926a1774b8525d2da16e589b907817');
INSERT INTO audit VALUES(18,1798200786143,'028fa02d0066f402','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','849c047cc079037f5d3f597e1b177bc5','0aafd32f8abb97644bb3b09a5d072c1dc405f2db5313f4a60864c6148a4929ed','d386ebb2f2334eac19ae043080b6410230ecfd67df393ef7015c87e3f459aa96');
INSERT INTO audit VALUES(19,1798200786145,'028fa02d0066f402','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','a8fba8f28c145a95dd3966d9527e8ab0','5e5b3229084153ac1920c1208bf614ad1bbe3ab092a417a3709139b2d2545638','679cf73fdb99fbbf3daf34aec05e298fe78488020ffcdced7af947ea4ac2db0a');
INSERT INTO audit VALUES(20,1798200786148,'028fa02d0066f402','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sent@example.org"}','8ff9f43b6e82a90515ae5a05ff257135','e1bd657ea33da126f467109aedd36eac1ed935f9cbae9c7b56dbd61d52c42b72','87741133c7a7a6594729e5fb6c83d032195fc2328a7a8d3a944ca2d97a22492f');
INSERT INTO audit VALUES(21,1798200786153,'028fa02d0066f402','sending','mailcell','{"attempt":"1"}','6915504d6fe6852d5f352246b532f86f','539fd4cda1f28a6b1000cb35b7ae1cc3c1f0d0edec9a263d9ddcab761c32a729','b9f13d584c24b31c5df8f779e498d75b697d78b234eb61d648af09eab64ccfba');
INSERT INTO audit VALUES(22,1798200786168,'028fa02d0066f402','sent','mailcell','{"detail":"said the server","message_id":"<mailcell.f86a528ae218c578cf509f12d6e0df18@shop.test>","to":"sent@example.org"}','d9cb4cc8f9c80a82b85697ca5433bca9','3b81c8b964d6f959e83aab3619553f1fbf19ed85ad1fd7c2168ec0ea8f17a088','0d49ec2e90fabe96170bae4631f856e0d348f7524183ae3fcc91845fc0abd28f');
INSERT INTO audit VALUES(23,1798200786171,'ac19782c1956b744','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refused@example.org","sha256":"556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f"}','c815f0ddbac3535a7e55c0f80f9e74b8','07d8e13c6a1d54a02e65a3821ba422afbb9dd524380b7bb9f1ad75f885477f03','2d17b5235ae8ab06d97a8aef712906c8e5ab19c513002959f6b11c896dff548b');
INSERT INTO audit VALUES(24,1798200786174,'ac19782c1956b744','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1c001f5bfcc7779ce4af61e7e78a6ec7','11e84f58a45537563df4cee2b636d4df7721ccd06fe8cb5c9a86131c4f2b35eb','4192f7ae7f654bc08f43a3e86658f9512653fe78ad36f4be6ff572f2b3437e0d');
INSERT INTO audit VALUES(25,1798200786175,'ac19782c1956b744','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','79d260afd7a7656b8f782a4a6c86b593','f85f26cc6d84b31a0a7b68643d7dffbc28091245e36d209716ea7df23636358f','43d060334a07e97e20643a4f6b05407dbd0465f449632ce26d4e9b3a26359846');
INSERT INTO audit VALUES(26,1798200786176,'ac19782c1956b744','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}','c4e4cbb50e418277e4aaa90b1178092f','14941396b1aef9fa947585ac065920cad9bd27d160a6ebce6fcf7abc6dbd6750','f8cee954f08cdc06e208fa141fe2039aa0123bd7f40a88d7ba5a1456deefff84');
INSERT INTO audit VALUES(27,1798200786177,'ac19782c1956b744','sending','mailcell','{"attempt":"1"}','26abc01366d1cb72ed943ea0407a4fe1','fb499bedb0800ea9aed356b69faa737970ef661b2d0cb5a17a52d3e1a26f0436','19a7dfdeddc407abf9dab80a2c3e2044c6c98e0c71a3b516a5b6a8e2e589f1c6');
INSERT INTO audit VALUES(28,1798200786180,'ac19782c1956b744','send_failed','mailcell','{"detail":"said the server","message_id":"<mailcell.ec518da73205841b699d14378d839cae@shop.test>","to":"refused@example.org"}','062826cb914e5f7ed0ee925d3643624f','6b5c0ab3f85a52f53821b5354ddf11427da114f71caa7034d81afab9bad53c54','545b0018123767bf2ce4f665e2e3e81014b870e7a3ffe680aad899b67e38d05b');
INSERT INTO audit VALUES(29,1798200786181,'33efbd828999d5c3','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"unknown@example.org","sha256":"66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca"}','2660a2c0c3da2109ec964b4f6fb39044','0e87cf3742a2939093d58b4a30286dc4b759ec55120aee9ada5d99a78cd35aa7','e95c7a0fd771ad569057f4834a214e2a706c17d1ea083b05f62164282bd0c315');
INSERT INTO audit VALUES(30,1798200786184,'33efbd828999d5c3','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','0c04485a8cb5f81d19cacf6a629e5d43','bb8ec89344ea10aa3e256c71e04ed094e5e6b178e9b009e5575a106120fd480a','f052bb2766912855cd652c78a5e78a90350d597fe57aff35e050e1ee3e0aaa71');
INSERT INTO audit VALUES(31,1798200786188,'33efbd828999d5c3','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','13c2db49b07519f2fbc282d7a7f06bbd','c75c3010d00822193ac9798fdd3bb0c7790bc217177fa181b375a80bd78355fb','693b22b389e161cb21e5f99a8216f9244dcf44a8ab72a37a6ad9b90b836aea74');
INSERT INTO audit VALUES(32,1798200786191,'33efbd828999d5c3','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}','4e20586b6359bb53e981bd477fbec82a','99b41103d02153ce4cd917972a9a07cdd812bb36dadea6498270ed2c22ac0957','8c6dff000424e1a60b92dbe78e0b73e7e87d2d9fd0373752a56af930d17c2ad4');
INSERT INTO audit VALUES(33,1798200786197,'33efbd828999d5c3','sending','mailcell','{"attempt":"1"}','c846adaf8407754f68cddd2ab712198e','bf4044dc89bfb64c9e9cdcd89d93328e135d9552cad7d097964461da6422a8da','b4d8e2f32ee98f7f5a52f504fe64c1e7ba8b1ca5d67c8c56ed856a71d5a3df10');
INSERT INTO audit VALUES(34,1798200786201,'33efbd828999d5c3','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.61da0fcdc0ba942b0330e5ecb182f5af@shop.test>","to":"unknown@example.org"}','d75f079ceb27cfa311897aadb46266cc','1be7b5a4b6dd8fae6f81811dc605b1cbfced1f57a9ebcf6b22e1f6f47381d754','45129ddba7d468f572bd3a29f78ab25d2b638f673193fe5f83ca9baf780f7676');
INSERT INTO audit VALUES(35,1798200786202,'aaf862a6aa94782b','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triage@example.org","sha256":"37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55"}','d11417db908318f3abb61b5343e1c462','6d8837e723c25d2a407fccd8184fa7f2720da25786b07f7501c5cb49909df688','380f1431e28383408aa8a558a102c648c86229b7fb3362e7d769ae2a17fa67c9');
INSERT INTO audit VALUES(36,1798200786204,'aaf862a6aa94782b','triage_failed','mailcell','{"reason":"the cell died"}','0e52a01a8e2f48548000d0adabbcee84','aeb42f6e52da5703e73b37b247a8f3002116e71d96edcfa6783077eeff9ac878','594510bfd7623ad542041f309780ee70a1762c9132ed6fa6f7251af001a00378');
INSERT INTO audit VALUES(37,1798200786207,'44b08d25dbce1ada','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sending@example.org","sha256":"3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb"}','0fbf8fd42c985beb5d83244dbe87c22d','587d9d771bc4d6c80f666033c629696287124d4d3ee67eff2ecef9d4101ac255','494e706b0da867db192299e7bd2b58a14bf6d9cf469f51da7d6986295a884f78');
INSERT INTO audit VALUES(38,1798200786210,'44b08d25dbce1ada','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d75402903f558667675b3af855b0b03b','4630f3b8870fcd7b6d8b0d9b1f8a0b6bb2c0729ab6d749c0ca0d185a70278ebf','2347085602cf1ed5f957ca9c81e9c785da965e903893cf7440d247b56f653fdc');
INSERT INTO audit VALUES(39,1798200786212,'44b08d25dbce1ada','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','156718a7fdb8d56028ca9d0862d2c23d','d393882d1084266a462281be794748304a6e2e60d81df4bc23b6459c831287e7','9fece763aca3ba5e736331ead06d336b61fbd9ffb66bdb043e25750404bf96b2');
INSERT INTO audit VALUES(40,1798200786214,'44b08d25dbce1ada','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}','2abd538be297ffda1f59b9b1fe1d762b','032e75eeaecba7f23a70f937022321a68f89f15ff269c327f4ec9dababa26aea','13b90e64951822e741c482d366690a7e9a64a2b2865bdafc99ebf433e4992bde');
INSERT INTO audit VALUES(41,1798200786216,'44b08d25dbce1ada','sending','mailcell','{"attempt":"1"}','2edf5f6b506b719d012c20f0e768b454','a03b323d38e4a3564a4707b80973f087f56caa2fcf29ada51f4de07b90334c22','e14539c6939869af0c348dc42d79d19f1baa3a78d29930ed332f78bfbbb2770f');
INSERT INTO audit VALUES(42,1798200786217,'983ad15e9a66b926','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"deferred@example.org","sha256":"5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644"}','74195f93ec70bf7454baa95ec86da61e','e9bf100f99ffcb2854b010fa35301d3b10a63b6088c580efbd2f4e3fb0504c57','d3aa1ad96561ce880214f3eec1464a3952318dba74fa005a0d85718aedd8a03a');
INSERT INTO audit VALUES(43,1798200786219,'983ad15e9a66b926','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','ff6e48b6ac3d48757dea265798b8b7e8','1edd8c51700e577c71d9953917b0ea47baca39175925e6a278ba3a477e592c36','ea8449de9f9c491cd93234e9ef917f7f61cbd0071803beb863d899c5f71d6c4d');
INSERT INTO audit VALUES(44,1798200786221,'983ad15e9a66b926','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','81bcffcc439fb6e2381d25b9d52f129e','e68108cec3479b99e281115339592ee428df11f99b953f1c7edb7a9e63501b2a','91f608c48762e5f7b72bb679ee70b0f61f6d9d08b2e3a37ef61d56f828ce263b');
INSERT INTO audit VALUES(45,1798200786222,'983ad15e9a66b926','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}','47b95c351f4cadabcb767bc31a2beb1a','c91ec35262ab21ab049be5210825b09819099026854b29078e1bf44c75d21638','0434e3c9bb2b4b49760ea9c588c0d76462b026f893641ad697b87f2196d48384');
INSERT INTO audit VALUES(46,1798200786224,'983ad15e9a66b926','sending','mailcell','{"attempt":"1"}','9800fa57d82c202332827951483e1595','68a4f98bf783d88dd926b0f5d4964e08384024c2f3e2dbac3d0fe147f8a76775','6133c586798a63cc21621f1bc93865b8737cf1094f26fdb2c67161426e2847ea');
INSERT INTO audit VALUES(47,1798200786225,'983ad15e9a66b926','send_deferred','mailcell','{"detail":"said the server","message_id":"<mailcell.970188fcba7f760c5559e236e603e1dc@shop.test>","to":"deferred@example.org"}','9d1c33c97ff03ffa585dbeceecb0e376','aeebd840a60954d302e7d00d0eca87ad78a2f695f86e87728d6264599b01de0e','42825301b78ebd20f9d09d66b3d01038be322207c0b48a880e4b62100124440f');
INSERT INTO audit VALUES(48,1798200786226,'4ac9590db2baa73d','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a"}','fe02f563b66fe9a1f8d17ae5e9c61a6a','ff28af30991161facc2fc6a461ca1c9491542a4d8e544657bd5a6ac3334d5ea2','1bcdc8ca4e3b11dbe476c0431a996aaab48c223c96f2e821f445581e31fea129');
INSERT INTO audit VALUES(49,1798200786237,'4ac9590db2baa73d','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','9b2fe36e014899ad4349d0f9f216d9e9','d97066579c8c2a31de5b8ce840ca30d38969a4dbe9668f69222ed2fcfa0e7653','98b23763129d2aba44cbc76b6e0d49037c8d8e86e6efdff48de12fc179adf480');
INSERT INTO audit VALUES(50,1798200786238,'4ac9590db2baa73d','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','f72e742650fea5d89c7faecad118a806','7e66b40d8298a6eae37b1ace8bfb6d3c9b0cf646f9074f4bd10592137200b90d','e292769c5c54d646d3d568978ef9b68ba2b93045a5bcc1a416662b4b0dded6cb');
INSERT INTO audit VALUES(51,1798200786239,'4ac9590db2baa73d','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','fe3aa1a8c62fd2511a806d8367bf0a02','fa232b21b86bdfe859865d7c04cb28894d1efa8a92a43d234731f58df778ac9c','48524784a02ac8a19975aeb4e9d1f992e88e1e17dbc7b77c38e9ad7bd505d110');
INSERT INTO audit VALUES(52,1798200786240,'1b8ba67f01140c4e','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"to@example.org","sha256":"13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c"}','09e7db30cfb0dcf578173b29344267e2','280c39c4cf31508a366f8d640e2233b770e03cff45cf238e5bf632dd225a30dd','9f60676c484f7613e4049ab67e4efa64f618347078b3704d6843b7717f56270e');
INSERT INTO audit VALUES(53,1798200786244,'1b8ba67f01140c4e','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','5d6bc5bdc204f7f6d491b53ed6063670','bde924a898772b1184b72e57e10d9869821691bc46cc234d1bc8a0580e543898','78b9e7317721ebbd632a9799f3defad5ad76db52f709132c86fad6292b685364');
INSERT INTO audit VALUES(54,1798200786244,'1b8ba67f01140c4e','triaged','mailcell','{"category":"refund","cell":"c1","draft":"yes","revision":"1"}','7845c96969f9cfc5ee8cf5939d56f77f','1cec1d3ff4d84ed2ef8f16d1ceb5db1758bacd29b8f841c2001d89e612865af8','d66328c6bd5a7cb0df54057bcf1c4713cfa0a1997615a0e6885dafca610f9162');
INSERT INTO audit VALUES(55,1798200786249,'1e81abdd3d477a01','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triaging@example.org","sha256":"108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2"}','b82f3708707386229449e6c6e2345a14','24b0a614e4ad08f1d30c8d7b75f93537c6f24d9daea402df54a5dc33a46c084e','773a7e37c66e8beef321c62d624f61243cd46a1f2f0a17fa04fbcafaae2b12eb');
INSERT INTO audit VALUES(56,1798200786472,'f00dc90bf77f8f81','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','31d1d15d0d89c73aed1fddf1c69f6179','5d6e2505efe4a56430c7f74b708ae4338ef78b0c227bec6010afa61d1953ae15','2445eb0648b7a2a549027f1ba2572c115e11996709f6a539fa790012bb7af1d5');
INSERT INTO audit VALUES(57,1798200786472,'f00dc90bf77f8f81','redelivered','mailcell','{"queue_id":"4A1B2C"}','45c15d403168e039d8fcc89dfba31596','4339dbaea2cae1db1345de81e01f7bff2943850c217d8f0fda6f4fde57441044','82c9fbfc6f777a33409eac1dd2a858c527242a62c7227074df11d0f12ce44d9e');
INSERT INTO audit VALUES(58,1798200786472,'721ffe3eb6c73ffc','spooled','mailcell','{"mailbox":"invoices@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','2521e47dbb1a7832c93310e189a0b84f','80454d0443073d461bc5df29f55463e048aa38f2f80264062544b6ee720e232b','278127c5792d520f0e5c72fff2ce398256bae6a7955889b12d32185a65189c94');
CREATE INDEX messages_by_fingerprint ON messages (fingerprint);
CREATE INDEX messages_by_state ON messages (state, seq);
CREATE INDEX messages_by_mail ON messages (mail_digest);
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX proposals_by_message ON proposals (message_id, revision);
CREATE INDEX decisions_by_message ON decisions (message_id);
CREATE INDEX decisions_by_proposal ON decisions (proposal_id);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX audit_by_message ON audit (message_id, seq);
COMMIT;
PRAGMA user_version = 1;
