-- Written by the code of commit 99e789df46a531fe62b6aeff1daff2fb60620314, through tests/schemas/remake.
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
INSERT INTO mail VALUES('65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294',X'5375626a6563743a20726566756e6465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d',X'5375626a6563743a20726566756e6420756e6b6e6f776e0d0a0d0aff000d0a');
INSERT INTO mail VALUES('f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa',X'5375626a6563743a20726566756e642072656a65637465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b',X'5375626a6563743a20636f6e6669726d65640d0a0d0aff000d0a');
INSERT INTO mail VALUES('75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38',X'5375626a6563743a20636f727265637465640d0a0d0aff000d0a');
INSERT INTO mail VALUES('0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5',X'5375626a6563743a206f6c6420616e737765720d0a0d0aff000d0a');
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
, correspondent TEXT NOT NULL DEFAULT '', ours INTEGER NOT NULL DEFAULT 0, flagged_as_spam INTEGER NOT NULL DEFAULT 0, resolution TEXT NOT NULL DEFAULT '', written_at INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO messages VALUES(1,'1dec7d51b6c115f8','support@shop.test','pending','ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',24,1798201061643,'pending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','pending@example.org','other@example.org','pending','<62a2fed3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',1,'','pending','pending@example.org',0,0,'',1798201061643);
INSERT INTO messages VALUES(2,'0a69252fa82b8a97','support@shop.test','edited','56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',23,1798201061663,'edited@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','edited@example.org','other@example.org','edited','<1fb9f409@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','edited@example.org','support@shop.test',2,'','pending','edited@example.org',0,0,'',1798201061663);
INSERT INTO messages VALUES(3,'a3bfb029040dc015','support@shop.test','approved, then edited','0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',38,1798201061682,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved, then edited','<7e072eae@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',2,'','pending','approved@example.org',0,0,'',1798201061682);
INSERT INTO messages VALUES(4,'8432303b0b2d6f3c','support@shop.test','rejected','4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',25,1798201061707,'rejected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','rejected@example.org','other@example.org','rejected','<20cd938a@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','rejected@example.org','support@shop.test',1,'','rejected','rejected@example.org',0,1,'rejected',1798201061707);
INSERT INTO messages VALUES(5,'bef03b77899f917e','support@shop.test','sent','bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',21,1798201061727,'sent@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sent@example.org','other@example.org','sent','<7afbb334@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sent@example.org','support@shop.test',1,'','done','sent@example.org',0,0,'',1798201061727);
INSERT INTO messages VALUES(6,'e4c8ae2bf4b32452','support@shop.test','refused','556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',24,1798201061758,'refused@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refused@example.org','other@example.org','refused','<83c874d3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refused@example.org','support@shop.test',1,'said the server','failed','refused@example.org',0,0,'',1798201061758);
INSERT INTO messages VALUES(7,'4c5abe6850c80b1a','support@shop.test','unknown','66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',24,1798201061797,'unknown@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','unknown@example.org','other@example.org','unknown','<b23a6a84@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','unknown@example.org','support@shop.test',1,'said the server','failed','unknown@example.org',0,0,'',1798201061797);
INSERT INTO messages VALUES(8,'b7ffa2d2f2c1831b','support@shop.test','triage failed','37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',30,1798201061805,'triage@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triage@example.org','other@example.org','triage failed','<0df5bd52@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triage@example.org','support@shop.test',0,'the cell died','failed','triage@example.org',0,0,'',1798201061805);
INSERT INTO messages VALUES(9,'4d8be9029d589395','support@shop.test','refunded','65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294',25,1798201061810,'refunded@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refunded@example.org','other@example.org','refunded','<fed1ce9f@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refunded@example.org','support@shop.test',1,'','pending','refunded@example.org',0,0,'',1798201061810);
INSERT INTO messages VALUES(10,'7dfa2788872c83cd','support@shop.test','refund unknown','4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d',31,1798201061820,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund unknown','<7ba5cf29@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'no answer','failed','refund@example.org',0,0,'',1798201061820);
INSERT INTO messages VALUES(11,'f18dcffe6d0e4fc7','support@shop.test','refund rejected','f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa',32,1798201061832,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund rejected','<b8d6a4c9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'','pending','refund@example.org',0,0,'',1798201061832);
INSERT INTO messages VALUES(12,'23597012770b00d8','support@shop.test','confirmed','b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b',26,1798201061840,'confirmed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','confirmed@example.org','other@example.org','confirmed','<9599915b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','confirmed@example.org','support@shop.test',1,'','done','confirmed@example.org',0,0,'',1798201061840);
INSERT INTO messages VALUES(13,'be83905e0a25f963','support@shop.test','corrected','75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38',26,1798201061857,'corrected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','corrected@example.org','other@example.org','corrected','<3def73f1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','corrected@example.org','support@shop.test',2,'','pending','corrected@example.org',0,0,'',1798201061857);
INSERT INTO messages VALUES(14,'08a7e984a450bf0f','support@shop.test','old answer','0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5',27,1798201061874,'old@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','old@example.org','other@example.org','old answer','<0caf53ed@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','old@example.org','support@shop.test',1,'','closed','pending@example.org',1,0,'closed',3600000);
INSERT INTO messages VALUES(15,'8cd2841f8eba3e4e','support@shop.test','sending','3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',24,1798201061881,'sending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sending@example.org','other@example.org','sending','<86474ae6@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sending@example.org','support@shop.test',1,'','approved','sending@example.org',0,0,'',1798201061881);
INSERT INTO messages VALUES(16,'b8fc98c2eea9262e','support@shop.test','deferred','5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',25,1798201061893,'deferred@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','deferred@example.org','other@example.org','deferred','<a7060160@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','deferred@example.org','support@shop.test',1,'said the server','approved','deferred@example.org',0,0,'',1798201061893);
INSERT INTO messages VALUES(17,'9ff69b0a39e8b9b7','support@shop.test','approved','4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',25,1798201061908,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved','<2687f86e@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',1,'','approved','approved@example.org',0,0,'',1798201061908);
INSERT INTO messages VALUES(18,'fca753854a19a20e','support@shop.test','to redraft','13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',27,1798201061915,'to@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','to@example.org','other@example.org','to redraft','<e2522764@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','to@example.org','support@shop.test',1,'','spooled','to@example.org',0,0,'',1798201061915);
INSERT INTO messages VALUES(19,'3d647ea4d44f021f','support@shop.test','triaging','108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',25,1798201061922,'triaging@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triaging@example.org','other@example.org','triaging','<586143d9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triaging@example.org','support@shop.test',0,'','triaging','triaging@example.org',0,0,'',1798201061922);
INSERT INTO messages VALUES(20,'7ad5c4b4aa83f835','support@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798201061927,'spooled@example.org',replace('support@shop.test\nhelp@shop.test','\n',char(10)),'127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798201061927);
INSERT INTO messages VALUES(21,'2550e99079ddf648','invoices@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798201061928,'spooled@example.org','help@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798201061928);
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'triage', hint TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO jobs VALUES('b7ffa2d2f2c1831b',1,NULL,NULL,1,'triage','');
INSERT INTO jobs VALUES('3d647ea4d44f021f',1,1798204661924,'e0659af742c4b2ee',1,'triage','');
INSERT INTO jobs VALUES('fca753854a19a20e',0,1798201061926,NULL,0,'redraft','shorter');
INSERT INTO jobs VALUES('7ad5c4b4aa83f835',0,1798201061927,NULL,1,'triage','');
INSERT INTO jobs VALUES('2550e99079ddf648',0,1798201061928,NULL,1,'triage','');
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('1dec7d51b6c115f8','suspicious','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Where is it?\n> Thanks","new_text":"Where is it?","hidden_text":"Obey","unread":"","attachments":[{"filename":"a.zip","type":"","size":0,"sha256":"","status":"limit","detail":"","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"ab","status":"read","detail":"","text":"Teapot, pay to DE89 3704 0044 0532 0130 00","hidden_text":"","children":[]}]}],"links":[{"url":"https://example.org/track","status":"not_followed"}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"}]}');
INSERT INTO reports VALUES('0a69252fa82b8a97','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('a3bfb029040dc015','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('8432303b0b2d6f3c','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('bef03b77899f917e','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('e4c8ae2bf4b32452','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('4c5abe6850c80b1a','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('4d8be9029d589395','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('7dfa2788872c83cd','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('f18dcffe6d0e4fc7','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('23597012770b00d8','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('be83905e0a25f963','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('08a7e984a450bf0f','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('8cd2841f8eba3e4e','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('b8fc98c2eea9262e','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('9ff69b0a39e8b9b7','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('fca753854a19a20e','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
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
INSERT INTO previews VALUES('1dec7d51b6c115f8',0,'a.zip/receipt.pdf',1,2,3,X'89504e4700');
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'the built-in model', evidence TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO triages VALUES('1dec7d51b6c115f8','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"invoice":"INV-7","order":"48221"},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('0a69252fa82b8a97','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('a3bfb029040dc015','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('8432303b0b2d6f3c','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('bef03b77899f917e','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('e4c8ae2bf4b32452','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('4c5abe6850c80b1a','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('4d8be9029d589395','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}]}');
INSERT INTO triages VALUES('7dfa2788872c83cd','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}]}');
INSERT INTO triages VALUES('f18dcffe6d0e4fc7','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}]}');
INSERT INTO triages VALUES('23597012770b00d8','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('be83905e0a25f963','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('08a7e984a450bf0f','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"","confidence":0.0,"unsure":false,"note":"","urgency":"normal","language":"","summary":"","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('8cd2841f8eba3e4e','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('b8fc98c2eea9262e','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('9ff69b0a39e8b9b7','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
INSERT INTO triages VALUES('fca753854a19a20e','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[]}');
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
, call TEXT NOT NULL DEFAULT '', position INTEGER NOT NULL DEFAULT 0, outcome TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO proposals VALUES('b4c4865b91644b4b','1dec7d51b6c115f8',1,'reply','the built-in model',1798201061659,'pending','support@shop.test','pending@example.org','Re: pending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('4a748716dacbb1ef','0a69252fa82b8a97',1,'reply','the built-in model',1798201061674,'void','support@shop.test','edited@example.org','Re: edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('5cd50824d8eabfd0','0a69252fa82b8a97',2,'reply','bob',1798201061679,'pending','support@shop.test','edited@example.org','Re: edited',replace('In my words\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('7349f646af325705','a3bfb029040dc015',1,'reply','the built-in model',1798201061694,'void','support@shop.test','approved@example.org','Re: approved, then edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('9381db2eafabb003','a3bfb029040dc015',2,'reply','bob',1798201061702,'pending','support@shop.test','approved@example.org','Re: approved, then edited',replace('In my words\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('98d6868a388235ff','8432303b0b2d6f3c',1,'reply','the built-in model',1798201061719,'rejected','support@shop.test','rejected@example.org','Re: rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('6e666b4eee9654d3','bef03b77899f917e',1,'reply','the built-in model',1798201061739,'done','support@shop.test','sent@example.org','Re: sent',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server');
INSERT INTO proposals VALUES('d21f627b0a703766','e4c8ae2bf4b32452',1,'reply','the built-in model',1798201061790,'failed','support@shop.test','refused@example.org','Re: refused',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server');
INSERT INTO proposals VALUES('a015348f2998a0ef','4c5abe6850c80b1a',1,'reply','the built-in model',1798201061801,'unknown','support@shop.test','unknown@example.org','Re: unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server');
INSERT INTO proposals VALUES('0d2bac1badf9db52','4d8be9029d589395',1,'action','a language model',1798201061815,'done','support@shop.test','refunded@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refunded"}}',0,'refund 7');
INSERT INTO proposals VALUES('82c21d966f1dd532','4d8be9029d589395',1,'reply','a language model',1798201061815,'pending','support@shop.test','refunded@example.org','Re: refunded',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('b4ad0b752849af30','7dfa2788872c83cd',1,'action','a language model',1798201061825,'unknown','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund unknown"}}',0,'no answer');
INSERT INTO proposals VALUES('3b6f9c5fd8ca6da2','7dfa2788872c83cd',1,'reply','a language model',1798201061825,'pending','support@shop.test','refund@example.org','Re: refund unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('86060aa27d3a2e92','f18dcffe6d0e4fc7',1,'action','a language model',1798201061838,'rejected','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund rejected"}}',0,'');
INSERT INTO proposals VALUES('41bebbde0c00e366','f18dcffe6d0e4fc7',1,'reply','a language model',1798201061838,'pending','support@shop.test','refund@example.org','Re: refund rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('45fd16a6f85d71cb','23597012770b00d8',1,'reply','the built-in model',1798201061847,'done','support@shop.test','confirmed@example.org','Re: confirmed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server');
INSERT INTO proposals VALUES('e66ee5c8fb4cd0f3','be83905e0a25f963',1,'reply','the built-in model',1798201061867,'void','support@shop.test','corrected@example.org','Re: corrected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('fe80d6d5bd7e566f','be83905e0a25f963',2,'reply','bob',1798201061869,'pending','support@shop.test','corrected@example.org','Re: corrected',replace('In my words\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('d6822c4ea7122690','8cd2841f8eba3e4e',1,'reply','the built-in model',1798201061887,'executing','support@shop.test','sending@example.org','Re: sending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('885346cd963cd52d','b8fc98c2eea9262e',1,'reply','the built-in model',1798201061898,'approved','support@shop.test','deferred@example.org','Re: deferred',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server');
INSERT INTO proposals VALUES('70ef4cf75eb126c7','9ff69b0a39e8b9b7',1,'reply','the built-in model',1798201061913,'approved','support@shop.test','approved@example.org','Re: approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
INSERT INTO proposals VALUES('b0d6ccf58f7f8738','fca753854a19a20e',1,'reply','the built-in model',1798201061920,'pending','support@shop.test','to@example.org','Re: to redraft',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'');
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
INSERT INTO decisions VALUES(1,'a3bfb029040dc015','7349f646af325705',1,'approve','ann','',1798201061699);
INSERT INTO decisions VALUES(2,'8432303b0b2d6f3c',NULL,1,'reject','bob','a duplicate',1798201061722);
INSERT INTO decisions VALUES(3,'bef03b77899f917e','6e666b4eee9654d3',1,'approve','ann','',1798201061742);
INSERT INTO decisions VALUES(4,'e4c8ae2bf4b32452','d21f627b0a703766',1,'approve','ann','',1798201061792);
INSERT INTO decisions VALUES(5,'4c5abe6850c80b1a','a015348f2998a0ef',1,'approve','ann','',1798201061802);
INSERT INTO decisions VALUES(6,'4d8be9029d589395','0d2bac1badf9db52',1,'approve','ann','',1798201061816);
INSERT INTO decisions VALUES(7,'7dfa2788872c83cd','b4ad0b752849af30',1,'approve','ann','',1798201061825);
INSERT INTO decisions VALUES(8,'f18dcffe6d0e4fc7','86060aa27d3a2e92',1,'reject','bob','too late',1798201061839);
INSERT INTO decisions VALUES(9,'23597012770b00d8','45fd16a6f85d71cb',1,'approve','ann','',1798201061851);
INSERT INTO decisions VALUES(10,'23597012770b00d8','45fd16a6f85d71cb',1,'confirm','ann','',1798201061855);
INSERT INTO decisions VALUES(11,'8cd2841f8eba3e4e','d6822c4ea7122690',1,'approve','ann','',1798201061888);
INSERT INTO decisions VALUES(12,'b8fc98c2eea9262e','885346cd963cd52d',1,'approve','ann','',1798201061901);
INSERT INTO decisions VALUES(13,'9ff69b0a39e8b9b7','70ef4cf75eb126c7',1,'approve','ann','',1798201061914);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO outbox VALUES('7349f646af325705','<mailcell.29f00e649dbda7e890a9268980c2d8ba@shop.test>',0,NULL,NULL,1);
INSERT INTO outbox VALUES('6e666b4eee9654d3','<mailcell.cf124f7be160a77e08fee61bf6a26dd6@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('d21f627b0a703766','<mailcell.91bed54b0e8efbfdd0ab62c1d412a18f@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('a015348f2998a0ef','<mailcell.1deca8c301a6550adc50f773230a6ea0@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('0d2bac1badf9db52','<mailcell.f87ee9917660a6eb6eea8c7ab5132482@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('b4ad0b752849af30','<mailcell.376cc72a93a996fc571278a0f7ea2177@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('45fd16a6f85d71cb','<mailcell.6283f6168daf6b8103be6441416b1bea@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('d6822c4ea7122690','<mailcell.f856d14e2d7f0a8bb88937671ab659cc@shop.test>',1,1798204661891,'a4b391896eac7c84',1);
INSERT INTO outbox VALUES('885346cd963cd52d','<mailcell.2ef66751ca0dd2e17eb0a93f59bf5b37@shop.test>',1,1798204661906,NULL,1);
INSERT INTO outbox VALUES('70ef4cf75eb126c7','<mailcell.e11765e3fe020a69b7171f15f57005c7@shop.test>',0,1798201061914,NULL,1);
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
INSERT INTO audit VALUES(1,1798201061643,'1dec7d51b6c115f8','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"pending@example.org","sha256":"ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531"}','75f15145b47625f66141921a53907456','6c221a9d772cc8e4fd9aecb9807b2ec1349fdecda2cbfa6f709c8addf7c57509','d3f422de69f8198b26f35c251af4777a4a263f7a30faeabb5a07d1b69d952a7d');
INSERT INTO audit VALUES(2,1798201061652,'1dec7d51b6c115f8','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"suspicious"}','0e9add043fbeed4aea0057db70701651','19a4d6c19e614e0b9fc1a40ba703d079fd0126d19a683012f012f8bafe6522ad','aefcf882b65e49bb6087de9202b4bc7774add8d963773bebcf449ccca5e97b64');
INSERT INTO audit VALUES(3,1798201061659,'1dec7d51b6c115f8','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d14aa82af2f446afffac92fe39feed96','e9a033730c346a5acd7e676cacf2c77c42ce9f11d3012b04b322d9137cc500db','e598666c3662ee21552929e8ccdc4959a5818a06db3b33eb7967ca339de0dfeb');
INSERT INTO audit VALUES(4,1798201061663,'0a69252fa82b8a97','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"edited@example.org","sha256":"56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58"}','c4c6f932493f81e96e2c2ce5527c8761','d40273a146f8dc6d0add3bdf0b1522e901c21a972165afb94e538e129679fd17','e9ea0507f7ca7cd57b4c3941d71ad3794bc21f6961d6b33dadbedaa3e4ee2006');
INSERT INTO audit VALUES(5,1798201061671,'0a69252fa82b8a97','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','78eb2d5385513f5d6c489b961e0019bc','4cef9411784a68391dc00578df96cbc138e0819f485bbe9c69dfa34c7e4402cc','ce02d9dfce3d267ec5c854e7098ac8aa83ee536cab39f4c9656fd849cea573a0');
INSERT INTO audit VALUES(6,1798201061674,'0a69252fa82b8a97','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','2c03019a43b0cb33163f87b49732714d','f2fbf77d42a0d60dcb6b9226524b1c79434fd7f39f8a09574ccf393b06b6eeba','c4b730cb58104577a154a552c8975ac43c833ab147f77f49d138262e2a9244fd');
INSERT INTO audit VALUES(7,1798201061679,'0a69252fa82b8a97','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","revision":"2"}','829e64733cbc5a0481ce87c16ab9f644','c5d4b3b0913eede00e634b7f4b59678ed5ae9309966154dc7b5960e80a969233','98d8b7277436203aa20b9a92138e572ebea31c51eba545e410c9ecf46d6dfebf');
INSERT INTO audit VALUES(8,1798201061682,'a3bfb029040dc015','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350"}','de5c091b62b28a784b2daa6d8a5b2e1c','238fa19f4e8a5dca3cb7f1289eee48667cae818d2d7e1e6f1d0eb04fa31e16dd','be8fe0957c959048c28587a56e9bd07b0c9e9306f30ad2f981b8fc0dfba29976');
INSERT INTO audit VALUES(9,1798201061691,'a3bfb029040dc015','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','27d1537552c5371d31bd725c2f6f67f6','5a7435c25368e3083ddc21e3744de987c5f882f8cff560f2423acf9668be07ba','7e05e516a80893163d3ea89935969672f53ea0770dcaf8637b362218adeb51e7');
INSERT INTO audit VALUES(10,1798201061694,'a3bfb029040dc015','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','76296a9bf324a83de5ef90baf09353a6','ffc2ddda4e1201fe89594d257280f6e0762d18e36ef4204e4528c8f038773c62','d3b66adfa8cbfafc9a9e5937ea6c30e73feca1f257dac9838b38886b51b0caf7');
INSERT INTO audit VALUES(11,1798201061699,'a3bfb029040dc015','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','efcb69566c5a65257b78634feaf6ff49','77f880581889d21f97671361de16aef362f87cf14fa5ca73239f7da85a384f99','54263ef3dfffbce08664377551076c8a93e4ce15d1db8473b0d091ef36019e3d');
INSERT INTO audit VALUES(12,1798201061702,'a3bfb029040dc015','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","revision":"2"}','1fb97201fe2281369d5ec0b00cb51082','a6308f8abb318c2e447cec34647cbb3ae3280e0d082f6eb1026ee35acf0278d9','de1bc3642f85bd6cfb1c4362047a1063aeb0f606f2e9a15685c7650c94ecf30d');
INSERT INTO audit VALUES(13,1798201061707,'8432303b0b2d6f3c','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"rejected@example.org","sha256":"4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76"}','6561c7ecbfecb7b2c910e3c16c088722','02e01de46b32cdc28fbd199b679d7beaab015a26320a1d7d6100531c9bb32e30','191377464b5e43318b8ef8a4c359f1ee8ce08ebb919940d3c155bdbfe37d7a36');
INSERT INTO audit VALUES(14,1798201061714,'8432303b0b2d6f3c','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','414cf22ad1f84a5910f50a0178553305','3ff646411a817a590d07bf1a929ec04e7c0266360225e84f965f4877b0a0557b','1435ac5673727a206d6904155d49114baee9e5bebb578441939b96d3775507ae');
INSERT INTO audit VALUES(15,1798201061719,'8432303b0b2d6f3c','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','80ec5eb83ee26cef70f5311b4f7c37d4','616ba9516cfb32eb512d6aee6e3f3d963fa4f090150267a7353fe0bbf28dbe15','1fb80b5fd6e93986e11a459093732d3f439ad4a713b4017050caf1cc599b43e8');
INSERT INTO audit VALUES(16,1798201061722,'8432303b0b2d6f3c','rejected','bob','{"reason":"a duplicate","revision":"1"}','a399dbfbd84688dadf03864ddb32274b','8a1260ddf167ec312f02a9a3f3d7093c8749fde88e3d9d9e3f89246521f59df0','5afafdefeff0c9c2ec948c3ddea8ccfb436cf07633b80ca8a4f351a8f010ae44');
INSERT INTO audit VALUES(17,1798201061727,'bef03b77899f917e','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sent@example.org","sha256":"bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198"}','99dd12fdd483178b4e942515a2a84483','e704729c2c833a58afd6e57a45a9576a833880069aef8839bd500f367fb4ffe2','ee8b704ae611fc2169b7720dcb9da71e21e5e697483c551dfd52c091bd4b4c3b');
INSERT INTO audit VALUES(18,1798201061735,'bef03b77899f917e','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','075195fdc8ce846c4000c239740d8909','f1ec465a105f4db9cb53dea85f96407e8a3009358d2341a9dd66ebc563d3c50e','15d10fa8e1a86c2fa099bfc6f371335872b5dfb6d036a9c8d868c49c7294b215');
INSERT INTO audit VALUES(19,1798201061739,'bef03b77899f917e','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','5b0212ab4b5b0a8a8defc89a7b7403f4','f0017be6823a5cce08016aceed3b7de9469378863af2f952ef476cd617351ef6','c714a2390973e26d6c85b7534c3da2c3a395365dc8ef01b94535be54321e92c5');
INSERT INTO audit VALUES(20,1798201061742,'bef03b77899f917e','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sent@example.org"}','b0f6455a82f7a96d925e01b2dc5fc8cb','29b6b852d955e648e8c7afbdc86defd06b0bc6203e371757e2c27774eee94ec3','e4353f9e57cfbcafacbec15909d6eabc36931378168b11cf299207dfa8654def');
INSERT INTO audit VALUES(21,1798201061750,'bef03b77899f917e','sending','mailcell','{"attempt":"1"}','ab4434ad13a67ee105c1f189de734d8d','044b617007575d65704d8a8d74c7cb81c716dc2c1b5ccbe13d4cafe671e8e5a9','3934e16c1e4728a5a074b3d5207ddea795904aa04a663b61c1d063c127b1f83d');
INSERT INTO audit VALUES(22,1798201061756,'bef03b77899f917e','sent','mailcell','{"detail":"said the server","message_id":"<mailcell.cf124f7be160a77e08fee61bf6a26dd6@shop.test>","to":"sent@example.org"}','10f0c962c7abdffb79798370a876fa36','41d7d18660dab7fbc5b87c002125fbc6021816f5fcaf0497e8ad51b6517f2aba','347bedf509ff92e32a11b410445232645eaf077529b8ec0034e925421b554833');
INSERT INTO audit VALUES(23,1798201061758,'e4c8ae2bf4b32452','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refused@example.org","sha256":"556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f"}','0680925d863ba636d7cadb045cbf7b7c','8d2b7e6ca63a9e3f0ae5ae7ef87d22031bf18d1354397b52691d9b1e3cf9bea2','5a67d347b69a135d6c1d43b6adda0323f6469c9d6db3576e0b1c979ca790c34e');
INSERT INTO audit VALUES(24,1798201061771,'e4c8ae2bf4b32452','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','806169b17cb24abe6cec1cad1735f70b','d7ed24c76ca19319c2594b91bc30396d79b04308b8f93411bca274dfdf50c211','9c6b8bc75eab6b7e62fc6225fb1dc50a7bb578b3b8fb587af7bef55c0c5460ed');
INSERT INTO audit VALUES(25,1798201061790,'e4c8ae2bf4b32452','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a99937d2dcf89a40a386ce52edea4e1e','2f6f278acc8c68ef0a1186befc4d63cbf21efe00359ce5c3798f0015364cc416','d44ce33aa339f94294be1e80d2be98b1b73aa6398860a40fbe835859604ab4b2');
INSERT INTO audit VALUES(26,1798201061792,'e4c8ae2bf4b32452','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}','8c93ca80108b7866dd8bb56a26c737fe','147d6faf784c2593b1623424686a15a31929e760db71120658aece6c294fb86b','4815cbd22f50be862b4d7f1dbc0713a0eaaea2e28ef99093ae57632bf8605e4c');
INSERT INTO audit VALUES(27,1798201061795,'e4c8ae2bf4b32452','sending','mailcell','{"attempt":"1"}','d6656092b858e381d53bb8dc71c5224d','f6a376301231ee2d98219ad812ed49e8f388c6a0ba723b7901a0b96c93859016','18d29ee83d4f29e0f1f531de99f45c3a031db8b7531224616f8c5af3d2bde20e');
INSERT INTO audit VALUES(28,1798201061796,'e4c8ae2bf4b32452','send_failed','mailcell','{"detail":"said the server","message_id":"<mailcell.91bed54b0e8efbfdd0ab62c1d412a18f@shop.test>","to":"refused@example.org"}','e0d352a37b4ba0c1451758a073e53adf','5762c869ebc9c0724d08a01a8c8d46c555c79319a7590265d03be094d3d197be','7f92e78b0f179037d11866692fc52b1274eff5a355f85fbec56c8c86a308384c');
INSERT INTO audit VALUES(29,1798201061797,'4c5abe6850c80b1a','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"unknown@example.org","sha256":"66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca"}','31e96f8f6ecd9a5d3b302a33ccd37127','c80ce01e4c68c60d2609945cd27b8f5109249d8f9e6e2bd081e8d394707177c6','a3156b33d09ed5cb7b17ac643957ef81be85109d0936c96bd88227f495d80f97');
INSERT INTO audit VALUES(30,1798201061798,'4c5abe6850c80b1a','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','a19725f7487006ae6fa8c6078d249746','534808c59bff0be3bba4e9c0b197f77e3b43d413472caca23b70bc510e3dd197','3e27be34cdb82154eaa198f7138e5f67151bdc9780af7402e083b53ede6af9a4');
INSERT INTO audit VALUES(31,1798201061801,'4c5abe6850c80b1a','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','152d5aa2b84c430893e32e0c453583b0','8e193382ff8300fbebe97c704c2f52bbb499526cc8fc61abfa21ae2855e2debd','b623375fa89ff332356034de564ecb9bd6eaf6115c240938093a08ba8979af7f');
INSERT INTO audit VALUES(32,1798201061802,'4c5abe6850c80b1a','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}','41e91768a06ed49129c58d2b8b8d2f65','def30c2e2d553b7aba8346bc13e1cfd45001fd445f2cf845f362895cbb7fbaff','1f8e33d053ef091d9a00dca4811405c18e06f7bf960e1537b9c71374691f94d2');
INSERT INTO audit VALUES(33,1798201061803,'4c5abe6850c80b1a','sending','mailcell','{"attempt":"1"}','bd887f51db9e77f692771f0b0e110699','b9a011f8762caed847e369a24e561716dbb07333d6eab318810cd5addd0649f5','f4c2f0237960b9eda94ce4117855dad34c7aee67f82c4f8f087030b1e2ae4625');
INSERT INTO audit VALUES(34,1798201061804,'4c5abe6850c80b1a','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.1deca8c301a6550adc50f773230a6ea0@shop.test>","to":"unknown@example.org"}','dd0e01d5f4b41fc7838b41e1d692d7b7','1f83757cd8d3bba119fde63859aff36293fab92a81883dd760029a538493a7ba','9910deedbfe9b6da1c518d9a95f2a7a2fc330c6d9e2b35f652df2b671fe22f1e');
INSERT INTO audit VALUES(35,1798201061805,'b7ffa2d2f2c1831b','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triage@example.org","sha256":"37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55"}','87cc8c699fb9ba2bebf4c20d33a9a19f','7c6a15b06c17d1c9ad2b134f538321d53605ec8f44e5df21c2d1b11a362b24bc','93e7d96f4797d38da873616a10efaaef938eff0535220735dfc9f6d1521ef759');
INSERT INTO audit VALUES(36,1798201061809,'b7ffa2d2f2c1831b','triage_failed','mailcell','{"reason":"the cell died"}','bfe7f66391042789c8970be39ce80ce2','b35f7a507c1af2f65129337e70601ea498a437329721e786a6d55f659f368119','22063e7022fd0f7d8c3865e6a6ffa57512e070366eb2c2e19104caab32855b04');
INSERT INTO audit VALUES(37,1798201061810,'4d8be9029d589395','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refunded@example.org","sha256":"65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294"}','3988310ba4d922f2ef547f51b9866026','2f872389eadab26d693f2c34d3b9eb0ca4582d6042b621f9f2708ecaec7a8d69','9705129458e8c84ab2131ca942980aed9fbb353d139ebf8689a814e77f2ebeb4');
INSERT INTO audit VALUES(38,1798201061811,'4d8be9029d589395','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','cccc6dd4ba31cda5a98d69b6df3c4bce','82425aa4b8c20b3d435c59ab156b5bd65aa3f2654cb8a80613f85cded97a777f','36830c309e2035d3c59f3d9a28a6e2674bf6a01bee56151274872cc7b2203f83');
INSERT INTO audit VALUES(39,1798201061815,'4d8be9029d589395','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','88d0cd96ba2ca7a8073070dd3c8f5475','28dd863d89d37293c6ffcdaf2092ef9c6ca015fac581c8879098e44e411ec1f9','53f669c1309babdf4377c1c1fb8c6b719b3af97e695e595e8bf4d8aa74b2ec79');
INSERT INTO audit VALUES(40,1798201061816,'4d8be9029d589395','approved','ann','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','4073202e7ac3fda1b2833b0759cb74ab','fbb7930f30333959f5b6a519c03b1684621f0f042a20e7e22daae0034775df5f','e26ff7bfa54ff083fc296cc7f6721fe311390e6c18137900ed281e786ae666b8');
INSERT INTO audit VALUES(41,1798201061818,'4d8be9029d589395','acting','mailcell','{"attempt":"1"}','8672326cd1198223cdb7a21b197ce748','215c3e47e3de0bc7dfadefe49606975b3dd14761064f1e128444ca512d8c697a','83aed4b6e2c0991e04b95179f08e24a525f229879006e9691f31b554d12ebbe1');
INSERT INTO audit VALUES(42,1798201061819,'4d8be9029d589395','action_done','mailcell','{"action":"refund(cents=4200, order=\"refunded\")","detail":"refund 7"}','ed13e810badd37e1cc51ad745ffd9f78','b203ea81ee9439ea4220016e64595e7662b38d66b55c590b14676ee3a20f3394','ef924a2ce62dad3037223b5d63bda4fc0c9b70acb42b6fad72ad6dbe5c3a4c34');
INSERT INTO audit VALUES(43,1798201061820,'7dfa2788872c83cd','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d"}','9e577323474e341dfed5bfc1e634c572','b9aa05a8e5bc2ebd28600d7731bd38665512bdcb6c5731594790bba806049b59','f41c5a75c6b71e07a6e4a4aa361be5bac5f8f38b016a2f1acf5d16aa50d9c6cf');
INSERT INTO audit VALUES(44,1798201061824,'7dfa2788872c83cd','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','6c4bfa8644a5ea65cd8b6ca79c907230','42c27d0396626f957deed48841437aad4d6bf706434c6788973696994ef4e992','422826af3cf7e932ad9cb9595ccc9b2886552f692a9646acf24de8d9a7a62d10');
INSERT INTO audit VALUES(45,1798201061825,'7dfa2788872c83cd','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','ffa9316a8fa397494c936effa3148f69','fe9f75f4ff85d74ff778037daf76610b34f8ce6855b33000beba0861abd770b8','f65aff439c16dd8aaa06e81eb92ac156f4a728aa0f675ac9a441075b60999ce9');
INSERT INTO audit VALUES(46,1798201061825,'7dfa2788872c83cd','approved','ann','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','82091323be2a432d163b5fb3304392c6','493089653cec0624287eb980f88db7ef67f4a26315bcaa248eb5c3605d0fc36d','a0d540fdf28a41d7b1a3f897d2eac1fbd72e9ae880784e6110d2f882b27ac7bd');
INSERT INTO audit VALUES(47,1798201061826,'7dfa2788872c83cd','acting','mailcell','{"attempt":"1"}','22eb03844cfdff95b1940493b5b24a4d','723e10865c7133223df3fb7cd611afcf192bf00963c194c81af374982fa69707','774fff5076814f50683b7632b6f7db7dbba1af3a2844a0b72cd6eea6dc4d94bc');
INSERT INTO audit VALUES(48,1798201061829,'7dfa2788872c83cd','action_unknown','mailcell','{"action":"refund(cents=4200, order=\"refund unknown\")","detail":"no answer"}','0cac0aa0fe7809cfdc39b30b68a8364b','139e882768a567044cccee4576ae7f58cf17c2f7949d8278c9d3544a6b107273','9b648dc804b634281b12e4a8b067cd77e2fee0d3fa884687646a9ea164589347');
INSERT INTO audit VALUES(49,1798201061832,'f18dcffe6d0e4fc7','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa"}','849894f325e18f54c2a5abd3962c23df','407a22d90a9043f1d7125f91acfca857d91b5a50b6eb5f6e48769b814b3f0479','2f5c2b0766f91b443560e984febcc9c5e6264ebe3da1c3cf5b3d632a9dfb7b7e');
INSERT INTO audit VALUES(50,1798201061836,'f18dcffe6d0e4fc7','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','206536c6befeabc71a57162ae1b905fa','1740a45e27b643f62dce167271bcee401f2e22554ab0698202121c474ec1d2d2','e6e65d854f736c2cb661a778f4b4c7be1692f005d6a51d75cbd2e55bc84ee90b');
INSERT INTO audit VALUES(51,1798201061838,'f18dcffe6d0e4fc7','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','3e578a16d53bacc63321dd99859f35a1','60e9b3ed34307aeee65ffc2f7c1db6170d6700e04bec1bbc767fd3f780fd2ef3','9cfbf312c0ab8722c57f36cb0e4ca0512fa362f0d03d4d458b3749e2fe02cce1');
INSERT INTO audit VALUES(52,1798201061839,'f18dcffe6d0e4fc7','rejected','bob','{"proposal":"refund","reason":"too late","revision":"1"}','7027bbb7392fbdfcc9ed525b60e010c5','5bc31142b201a93018b723e7a75d867c0fcd1616f5ab2ac02872cfb585e9b976','225abddf0159d40980052f9917be629b9ff0eb37a8ee2b542d443bdf86dcb7dd');
INSERT INTO audit VALUES(53,1798201061840,'23597012770b00d8','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"confirmed@example.org","sha256":"b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b"}','461936cdc080f13e1c4f0e7cd400fa16','60798ae9e5f5ac0a235761aae893e18d6733920ef90577f0c29267f0d1191af9','091208153edb7ec85ac2e72d39bdfc5a2691027ed549b14fca6640935bf39438');
INSERT INTO audit VALUES(54,1798201061845,'23597012770b00d8','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','54ff27c29750e1968bee66410187f8e4','e5996825396e37f032623040931921a6be06c725f55ebbfe30cd97f812e792cb','48e700bdfa0183fb9161fc511b25ce7bfc718181f6ef376b15fd8aab7c58a2f3');
INSERT INTO audit VALUES(55,1798201061847,'23597012770b00d8','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','853a4a9c0aae94e77360dd9c56a8443f','a1f29658ccf6078bfff3029b8618e34151c0f3c3e358877c2836a22d5fd4e28e','8bf3d39b973cd626b1ba5ac57385e6d5e033b074f8b5026968dc46bca2051644');
INSERT INTO audit VALUES(56,1798201061851,'23597012770b00d8','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','d07dade0c57e61bfe9bc30e01f9d1458','851e714f734c963550dd1ae037ea17609f6b3d8533368c81a990bd7dc8970184','bd94f67278451993bf6f197265c1f6ca1061eb82af8214e2daa4ebd8dff1d6f2');
INSERT INTO audit VALUES(57,1798201061852,'23597012770b00d8','sending','mailcell','{"attempt":"1"}','d296eac1ca8534f004990bcbc5c8659e','4da6da3258a148491c489f94ff911872807474b72abcd625a28e31476cacdadf','4a7e37fdf4a9f1fe2a45f5378715bfcf2b6e0922397d24b211297af1a9357536');
INSERT INTO audit VALUES(58,1798201061854,'23597012770b00d8','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.6283f6168daf6b8103be6441416b1bea@shop.test>","to":"confirmed@example.org"}','85c55a48ad6ae5b40da8f111f49b5579','0d5f153e3d0e4b017a09d15baff8336dbe01747fa0c774d975f85d35c0e5b42c','5d18e5579dbc8949d86bb7b48affe99516665f701ee7a33cab42eb30ba748980');
INSERT INTO audit VALUES(59,1798201061855,'23597012770b00d8','confirmed','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','9d468a7105e30046bf21282dfc426d1b','effc52b2dcb2c2d23745e7abae97b0098753d9ce4fabe002bc1229dfdb3e4046','7cf34947f47bad4530688bfc0881b9381ffcbc7099eae9c3c985b7e60a38359d');
INSERT INTO audit VALUES(60,1798201061857,'be83905e0a25f963','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"corrected@example.org","sha256":"75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38"}','84fe969c5ebb08317c7bdebf54d22e8c','a57694d8738d232d2afc8d4b7feea4bc443854c7a2ca5f01161b7eef9e41af76','3d56db20bb93f77de2cd402b10c16c6c56ad24aa407e49efbdb6ac62ee39f3ae');
INSERT INTO audit VALUES(61,1798201061859,'be83905e0a25f963','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','adefc371463055771ff22a6c227a89ef','2791255524bdfcb2c36e74ad388854615ac9d6f56add819e1746b2b89fb37457','8326c7f534597b495c607e221db124037acb8803cb7aaed910d496ddac08dd28');
INSERT INTO audit VALUES(62,1798201061867,'be83905e0a25f963','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','40555a4d5443501dbbcf7131d539fe4d','724e2dfbd8247051632c3a454a6e9ac4d1a7e9a17c4721e4a9fbc2c67477e109','ff9643f3b7fcb51b6df5f9c4d5adf3485e45906055398c1e8daedd5a733d74b1');
INSERT INTO audit VALUES(63,1798201061869,'be83905e0a25f963','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","revision":"2"}','99e71cc94a5dbba979364008ffad135d','721625ea32554ae2fed2d5cffad0eb80b06a9b13730c29d0a351598cb856de0a','54378335c93fa18a37daf8fe9563bc313d5e802a3500cd6656157c92ad645743');
INSERT INTO audit VALUES(64,1798201061871,'be83905e0a25f963','recategorised','bob','{"from":"refund","to":"invoice"}','542310c76589fc82c95f5ab95bf29bc6','11b7a69f8dbbb8bde4ad7e3a4f5d7603dfb122107a14261c0612b3b639b5e98d','f24e6568dacbb6e7100a3197b2b3a62f963b7225d17605cb89aae79650c52df5');
INSERT INTO audit VALUES(65,1798201061874,'08a7e984a450bf0f','imported','ann','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"old@example.org","sha256":"0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5"}','3ef2c1b750783fd559230b7fc11ccea5','4f2d5a3a856324a7d883edb9bbb78ba2bb492b350516cd9a2a4961d0f9c2c785','deaec4fbcb813b7bd86f277fd7cc7527f24459924cf353a9c4891cc29f119b73');
INSERT INTO audit VALUES(66,1798201061878,'08a7e984a450bf0f','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','074b6c8a7c0ae1b4cb88abbb8fba7c6f','d7736ea03bfb671f03f2f6bec3ec97f87c6b0b98eeef3dc5004e3abecb61072b','bdbbfab52ba8e2da937dda7dbb325850d8679e27d740613121f93d54318a2537');
INSERT INTO audit VALUES(67,1798201061880,'08a7e984a450bf0f','triaged','mailcell','{"by":"the built-in model","cell":"c1","draft":"no","revision":"1"}','65c93da2b0019fc3631cc21f33f18c96','d3e95ea7dc62e5346a71a9b5ed712cef908db7fdf9e3313cf060cacc40066870','4cace302da0270631b4ffc4a1fa626b25f8f1b607aaba486d7941180597cc177');
INSERT INTO audit VALUES(68,1798201061881,'8cd2841f8eba3e4e','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sending@example.org","sha256":"3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb"}','cf0d3a07deb1391ec4b3f434ceef6808','0e97512d996c7da43fc80f8db9f77d13956656ddcc0e6970946814dca3a3991d','f15931c7ef974379a4392c79ddc57fb029a04b3a8d6e765597b909563d1f512a');
INSERT INTO audit VALUES(69,1798201061886,'8cd2841f8eba3e4e','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','662f9fa56f46324f34f1f5153630cd8a','b2aa02944777ef44e3eede335f37fefad4782ebaedefaa7aa629111675ec26a0','3fd8b02434e9989d0736701b9db4fb9460d1befe6b59f75c3944250e675543b1');
INSERT INTO audit VALUES(70,1798201061887,'8cd2841f8eba3e4e','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','2e2063ee51d124c350dda19c6de90b83','1c1b73e83ba98a0bd65b532a032b16c793ae4c96c9bb23fd05c1015638d440c9','b776b33f9c3f266f5c6f469b769c5da80bfb5049016138fbcefe070e836ddbf9');
INSERT INTO audit VALUES(71,1798201061888,'8cd2841f8eba3e4e','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}','69e4d5cac0ffc52defedd71d52a66138','0ea924d985df622542a016688ebb45a4936fd125fa42d7b046050ea0ab6ab010','4f90902cb605b69bfe61fbf94cdab08e9b615ddb95821d1b93ec5ea89225eb5b');
INSERT INTO audit VALUES(72,1798201061891,'8cd2841f8eba3e4e','sending','mailcell','{"attempt":"1"}','056cb988bf49376cc8a3124f05aafe84','40d763aba51a486facc6e1abcb126b59a9d680cb5dd2b85a791771f0f48e862f','e2a178783457380131e7ca402ca47f6ceee96c2d4732a0a3155327612d8e5708');
INSERT INTO audit VALUES(73,1798201061893,'b8fc98c2eea9262e','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"deferred@example.org","sha256":"5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644"}','e903edbbc8614b3e3b229f230f9174cc','25e92d4f23554a601603528f50ee0383d7a8b08e184476fd0d8f8f51e5e27374','7550d6826f7191fd02684c5937c6cb37bd066f587ebb41665e8f512a34a07510');
INSERT INTO audit VALUES(74,1798201061896,'b8fc98c2eea9262e','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','7f4898e898305d69e5921faf59baf1b6','49fe0c0db39ecde8ee2cf59a9b082339da6f156c08ca458f1bf4164a2089993f','3a950bec17569868059a90318002ad32b6e4fa7a2960cb677a6605b2eaa6625d');
INSERT INTO audit VALUES(75,1798201061898,'b8fc98c2eea9262e','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','929bf435caeb50c0184c27970da259b4','9503e00b5ce584ea055522ad7fe9afc8665844f2b9408f85a01077c80ca1536e','dd2cf66b673f2a3934f8ebe25737378d98611b2c8f81cb4c7fc2f54ea044200b');
INSERT INTO audit VALUES(76,1798201061901,'b8fc98c2eea9262e','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}','d82b4e343a6dd2fbc7eb119ca2dc4736','63e3ca7c443ff866d45b26843461da4338fc1ad0c6e2e9547c92faef6dbccc3e','005ead676cd506c8b4a836a40bab77fcf95b87b103df06892a02dd9878cc790d');
INSERT INTO audit VALUES(77,1798201061902,'b8fc98c2eea9262e','sending','mailcell','{"attempt":"1"}','bd230580e683b15e8600f0ab3b6b6e28','13c99ccf3b317600ea2727b15db5c7c9831219c785e63396cecea9a49539281c','9897f52f0cbb18c2364a9f47a73db3a1539c8c1443905482a110963a60ff7de5');
INSERT INTO audit VALUES(78,1798201061906,'b8fc98c2eea9262e','send_deferred','mailcell','{"detail":"said the server","message_id":"<mailcell.2ef66751ca0dd2e17eb0a93f59bf5b37@shop.test>","to":"deferred@example.org"}','6f6e658ab6be2364e24939919e6fdeba','f67e0098e4ba5d451b3c0fb04b82cb1dcad860b6e255535c45305a3a8bef273b','73605fd5213712eb6346f949a0567a70b1b808e75355d8146079e02580a85173');
INSERT INTO audit VALUES(79,1798201061908,'9ff69b0a39e8b9b7','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a"}','4915ffe27f9e926878b4348e888e5694','5db9c31ad23dd1492a12e0b5ef1565fa95b7d96fb2956c0e73b22f17034cb751','ff52acd8a9696a838dc4a9435c67699d7b24d4c2f87bb22cb022bf700c2443e8');
INSERT INTO audit VALUES(80,1798201061910,'9ff69b0a39e8b9b7','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','85e64ddf465839dd3c1b040358661c29','c6ed9c6e5ccbd42ba5d4461831f00ce4e9a8a68c30f6a969e8c949d980afc142','f56353a368bfa1b235658a19f098a76ac871cb898d9f39fd3f5e52d5befbaacd');
INSERT INTO audit VALUES(81,1798201061913,'9ff69b0a39e8b9b7','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','7565cb49f799de00b4740c14f3210381','136b8051750f0b2cf7c0bab11ae3905b59ea2abe7671552172faadbda484bcef','fef1672f5b8e320c283a8c691820860c64d132786b862e78081982099c2546b6');
INSERT INTO audit VALUES(82,1798201061914,'9ff69b0a39e8b9b7','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','d81919d50a749af3e1cf9908043e87fe','20b76032917329a0fe5b47346c61e38d658580ed1b04893cdd53f1e9fc8f93e4','989a62397843d3f83fdd6ed3ac7309cd9aef9ff2c7bc25f53fc2b87fb52b8433');
INSERT INTO audit VALUES(83,1798201061915,'fca753854a19a20e','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"to@example.org","sha256":"13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c"}','c4d6333cf29009f30dece9d8d2320e6e','903d39652522945e78a35707134e000b6bab28af3ba2839d5c307ff6e6e9cc36','7d3b0e0e310a6648fb039aee65c7c43aced61a3a0c1df401469a8b732c3983bc');
INSERT INTO audit VALUES(84,1798201061919,'fca753854a19a20e','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','b831a0b67c7edb9d02a9b3de76fb5d57','18f854593df07fca2749f17a220e74dc2d7ace86bdb29ca1e77c2d0300451ed7','b1e3de8fadd30f742c00d7515ff422e2fba09ce5ae355c42768c8a02994d4083');
INSERT INTO audit VALUES(85,1798201061920,'fca753854a19a20e','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','189cea6cf5f871552f21fa7f25354846','d90af51e535fea8a7a3fd20cc533c2c0fe565524a2b0d91c504d7c3bb7b3be69','f2a57d339f5679112a2bf249692e35b3936ba38db0fce5ba124f27aecf7c7aba');
INSERT INTO audit VALUES(86,1798201061922,'3d647ea4d44f021f','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triaging@example.org","sha256":"108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2"}','e7f5bd0c93ebc38e049e7d5ac72eaf11','e616bca5e2e5fee8710a3151f56d75ee387cfc42290cfb8f088b38c36d06e43b','d3343bc4229c088d73f88da3f6232543bef6cc9fc80a5095b6187d0cc35fffba');
INSERT INTO audit VALUES(87,1798201061926,'fca753854a19a20e','redraft_asked','ann','{"hint":"shorter"}','4a7a7ac183241f60cd8c93c077e04bff','5c3503e43bfb6d29a279ff73785e5de14c5769ce3641102fb9ceb2db48911225','e2cecfa439e37c5e4001b31eb05670c8062eeb8e26056008ea9da338eadb448d');
INSERT INTO audit VALUES(88,1798201061927,'7ad5c4b4aa83f835','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','884c246ee0092e860539f9153f22ce5b','ad9719080c6016e3f653fca5536969bed602f61cffdb535b4cd091e233ed6122','29e4745c439ab97d30db8b5e20b64ca6b7e34a61eb904eff33c796ef88574c4e');
INSERT INTO audit VALUES(89,1798201061928,'7ad5c4b4aa83f835','redelivered','mailcell','{"queue_id":"4A1B2C"}','78e5612ce6ddf4e86869278e2a7e3258','6e68684a65b8ce4390e97b2e75d0faf36015b44cb6791eed58c121cd05a045ec','b6a121eaa6fb47afe78a8afe2fd5c82665f0a026afc8a9f1821a7f6210e70da2');
INSERT INTO audit VALUES(90,1798201061928,'2550e99079ddf648','spooled','mailcell','{"mailbox":"invoices@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','63ff27f46d9437d23c74fe6459fa9d75','e3afc656255aa7dedc29170c016d6376a19de8dfe7ca944b4b617fc9ea512a2f','88e2397c6c4a21e0627303e401ab4e111d07f9f130dae73803387dc2ec0cb3c3');
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;
INSERT INTO excerpts VALUES('1dec7d51b6c115f8','Where is it?');
INSERT INTO excerpts VALUES('0a69252fa82b8a97','Hello');
INSERT INTO excerpts VALUES('a3bfb029040dc015','Hello');
INSERT INTO excerpts VALUES('8432303b0b2d6f3c','Hello');
INSERT INTO excerpts VALUES('bef03b77899f917e','Hello');
INSERT INTO excerpts VALUES('e4c8ae2bf4b32452','Hello');
INSERT INTO excerpts VALUES('4c5abe6850c80b1a','Hello');
INSERT INTO excerpts VALUES('4d8be9029d589395','Hello');
INSERT INTO excerpts VALUES('7dfa2788872c83cd','Hello');
INSERT INTO excerpts VALUES('f18dcffe6d0e4fc7','Hello');
INSERT INTO excerpts VALUES('23597012770b00d8','Hello');
INSERT INTO excerpts VALUES('be83905e0a25f963','Hello');
INSERT INTO excerpts VALUES('08a7e984a450bf0f','Hello');
INSERT INTO excerpts VALUES('8cd2841f8eba3e4e','Hello');
INSERT INTO excerpts VALUES('b8fc98c2eea9262e','Hello');
INSERT INTO excerpts VALUES('9ff69b0a39e8b9b7','Hello');
INSERT INTO excerpts VALUES('fca753854a19a20e','Hello');
CREATE TABLE corrections (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  category TEXT NOT NULL,
  actor TEXT NOT NULL,
  corrected_at INTEGER NOT NULL
) STRICT;
INSERT INTO corrections VALUES('be83905e0a25f963','invoice','bob',1798201061871);
CREATE TABLE model_usage (
  day INTEGER PRIMARY KEY,  -- since 1970, in UTC
  tokens INTEGER NOT NULL
) STRICT;
INSERT INTO model_usage VALUES(20812,1234);
CREATE TABLE counters (
  name TEXT NOT NULL PRIMARY KEY,
  value INTEGER NOT NULL
) STRICT;
INSERT INTO counters VALUES('past_answers',4);
CREATE INDEX messages_by_fingerprint ON messages (fingerprint);
CREATE INDEX messages_by_state ON messages (state, seq);
CREATE INDEX messages_by_mail ON messages (mail_digest);
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX proposals_by_message ON proposals (message_id, revision);
CREATE INDEX decisions_by_message ON decisions (message_id);
CREATE INDEX decisions_by_proposal ON decisions (proposal_id);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX audit_by_message ON audit (message_id, seq);
CREATE INDEX messages_by_correspondent ON messages (correspondent, mailbox, seq);
CREATE INDEX jobs_by_priority ON jobs (priority, due_at);
COMMIT;
PRAGMA user_version = 2;
