-- Written by the code of commit 1f0baa2998cdbbcfcb90d6c4a2cff99dabdb92e9, through tests/schemas/remake.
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
INSERT INTO mail VALUES('34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692',X'5375626a6563743a2068616c6620617070726f7665640d0a0d0aff000d0a');
INSERT INTO mail VALUES('dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf',X'5375626a6563743a20636c6f7365640d0a0d0aff000d0a');
INSERT INTO mail VALUES('0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3',X'5375626a6563743a2072656f70656e65640d0a0d0aff000d0a');
INSERT INTO mail VALUES('f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96',X'5375626a6563743a20696e204472616674730d0a0d0aff000d0a');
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
, correspondent TEXT NOT NULL DEFAULT '', ours INTEGER NOT NULL DEFAULT 0, flagged_as_spam INTEGER NOT NULL DEFAULT 0, resolution TEXT NOT NULL DEFAULT '', written_at INTEGER NOT NULL DEFAULT 0, verified INTEGER NOT NULL DEFAULT 0, notice TEXT NOT NULL DEFAULT '', newer_id TEXT NOT NULL DEFAULT '', open INTEGER NOT NULL DEFAULT 1, rank INTEGER NOT NULL DEFAULT 1, category TEXT NOT NULL DEFAULT '', verdict TEXT NOT NULL DEFAULT 'unchecked') STRICT;
INSERT INTO messages VALUES(1,'41f20ab8300daac3','support@shop.test','pending','ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',24,1798201184310,'pending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','pending@example.org','other@example.org','pending','<62a2fed3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',1,'','pending','pending@example.org',0,0,'',1798201184310,1,'','82ef5c2a7cd36160',1,0,'refund','suspicious');
INSERT INTO messages VALUES(2,'ba365751c72c82fb','support@shop.test','edited','56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',23,1798201184339,'edited@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','edited@example.org','other@example.org','edited','<1fb9f409@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','edited@example.org','support@shop.test',2,'','pending','edited@example.org',0,0,'',1798201184339,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(3,'22b6aa9ddecc5fcc','support@shop.test','approved, then edited','0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',38,1798201184367,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved, then edited','<7e072eae@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',2,'','pending','approved@example.org',0,0,'',1798201184367,1,'','79024bb5252935a8',1,1,'refund','clean');
INSERT INTO messages VALUES(4,'4bce041aa152f637','support@shop.test','rejected','4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',25,1798201184402,'rejected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','rejected@example.org','other@example.org','rejected','<20cd938a@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','rejected@example.org','support@shop.test',1,'','rejected','rejected@example.org',0,1,'rejected',1798201184402,1,'','',0,1,'refund','clean');
INSERT INTO messages VALUES(5,'c49510ef01bad7ea','support@shop.test','sent','bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',21,1798201184427,'sent@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sent@example.org','other@example.org','sent','<7afbb334@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sent@example.org','support@shop.test',1,'','done','sent@example.org',0,0,'',1798201184427,1,'','',0,1,'refund','clean');
INSERT INTO messages VALUES(6,'aa876a89491d6894','support@shop.test','refused','556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',24,1798201184455,'refused@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refused@example.org','other@example.org','refused','<83c874d3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refused@example.org','support@shop.test',1,'said the server','failed','refused@example.org',0,0,'',1798201184455,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(7,'8da2121846d89b50','support@shop.test','unknown','66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',24,1798201184495,'unknown@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','unknown@example.org','other@example.org','unknown','<b23a6a84@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','unknown@example.org','support@shop.test',1,'said the server','failed','unknown@example.org',0,0,'',1798201184495,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(8,'783d4efa8bd6910d','support@shop.test','triage failed','37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',30,1798201184523,'triage@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triage@example.org','other@example.org','triage failed','<0df5bd52@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triage@example.org','support@shop.test',0,'the cell died','failed','triage@example.org',0,0,'',1798201184523,1,'','',1,1,'','unchecked');
INSERT INTO messages VALUES(9,'789b8d9a8ead4003','support@shop.test','refunded','65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294',25,1798201184539,'refunded@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refunded@example.org','other@example.org','refunded','<fed1ce9f@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refunded@example.org','support@shop.test',1,'','pending','refunded@example.org',0,0,'',1798201184539,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(10,'bd04601a91b59568','support@shop.test','refund unknown','4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d',31,1798201184587,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund unknown','<7ba5cf29@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'no answer','failed','refund@example.org',0,0,'',1798201184587,1,'','98195c9d11cbb13c',1,1,'refund','clean');
INSERT INTO messages VALUES(11,'98195c9d11cbb13c','support@shop.test','refund rejected','f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa',32,1798201184622,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund rejected','<b8d6a4c9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'','pending','refund@example.org',0,0,'',1798201184622,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(12,'b3e75ece13026f69','support@shop.test','confirmed','b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b',26,1798201184655,'confirmed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','confirmed@example.org','other@example.org','confirmed','<9599915b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','confirmed@example.org','support@shop.test',1,'','done','confirmed@example.org',0,0,'',1798201184655,1,'','',0,1,'refund','clean');
INSERT INTO messages VALUES(13,'98cf272383deb20f','support@shop.test','corrected','75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38',26,1798201184690,'corrected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','corrected@example.org','other@example.org','corrected','<3def73f1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','corrected@example.org','support@shop.test',2,'','pending','corrected@example.org',0,0,'',1798201184690,1,'','',1,1,'invoice','clean');
INSERT INTO messages VALUES(14,'7c4af59b7dd94efe','support@shop.test','old answer','0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5',27,1798201184711,'old@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','old@example.org','other@example.org','old answer','<0caf53ed@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','old@example.org','support@shop.test',1,'','closed','pending@example.org',1,0,'closed',3600000,1,'','',0,1,'','clean');
INSERT INTO messages VALUES(15,'6b1d78898c333ede','support@shop.test','half approved','34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692',30,1798201184719,'half@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','half@example.org','other@example.org','half approved','<d446627b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','half@example.org','support@shop.test',1,'','pending','half@example.org',0,0,'',1798201184719,0,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(16,'3eae3e612a257004','support@shop.test','closed','dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf',23,1798201184751,'closed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','closed@example.org','other@example.org','closed','<c3eefb58@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','closed@example.org','support@shop.test',1,'','closed','closed@example.org',0,0,'closed',1798201184751,1,'solved by phone','',0,1,'refund','clean');
INSERT INTO messages VALUES(17,'113fda7dc5f579ef','support@shop.test','reopened','0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3',25,1798201184779,'reopened@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','reopened@example.org','other@example.org','reopened','<d050aeb8@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','reopened@example.org','support@shop.test',2,'','pending','reopened@example.org',0,0,'',1798201184779,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(18,'c073614d1496bbb8','support@shop.test','in Drafts','f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96',26,1798201184794,'in@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','in@example.org','other@example.org','in Drafts','<4cbfb6eb@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','in@example.org','support@shop.test',1,'','done','in@example.org',0,0,'',1798201184794,1,'The reply was said the server.','',0,1,'refund','clean');
INSERT INTO messages VALUES(19,'aafde0800324a7fd','support@shop.test','sending','3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',24,1798201184842,'sending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sending@example.org','other@example.org','sending','<86474ae6@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sending@example.org','support@shop.test',1,'','approved','sending@example.org',0,0,'',1798201184842,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(20,'88c212afd504cf46','support@shop.test','deferred','5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',25,1798201184869,'deferred@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','deferred@example.org','other@example.org','deferred','<a7060160@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','deferred@example.org','support@shop.test',1,'said the server','approved','deferred@example.org',0,0,'',1798201184869,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(21,'79024bb5252935a8','support@shop.test','approved','4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',25,1798201184906,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved','<2687f86e@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',1,'','approved','approved@example.org',0,0,'',1798201184906,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(22,'c4a73a508bc06764','support@shop.test','to redraft','13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',27,1798201184931,'to@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','to@example.org','other@example.org','to redraft','<e2522764@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','to@example.org','support@shop.test',1,'','spooled','to@example.org',0,0,'',1798201184931,1,'','',1,1,'refund','clean');
INSERT INTO messages VALUES(23,'04e2327a0107c8c4','support@shop.test','triaging','108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',25,1798201184954,'triaging@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triaging@example.org','other@example.org','triaging','<586143d9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triaging@example.org','support@shop.test',0,'','triaging','triaging@example.org',0,0,'',1798201184954,1,'','',1,1,'','unchecked');
INSERT INTO messages VALUES(24,'82ef5c2a7cd36160','support@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798201184967,'spooled@example.org',replace('support@shop.test\nhelp@shop.test','\n',char(10)),'127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798201184967,1,'','',1,1,'','unchecked');
INSERT INTO messages VALUES(25,'07723d2fe1ca63fa','invoices@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798201184968,'spooled@example.org','help@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798201184968,1,'','',1,1,'','unchecked');
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'triage', hint TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO jobs VALUES('783d4efa8bd6910d',1,NULL,NULL,1,'triage','');
INSERT INTO jobs VALUES('04e2327a0107c8c4',1,1798204784959,'9b4e23343b8444a8',1,'triage','');
INSERT INTO jobs VALUES('c4a73a508bc06764',0,1798201184964,NULL,0,'redraft','shorter');
INSERT INTO jobs VALUES('82ef5c2a7cd36160',0,1798201184967,NULL,1,'triage','');
INSERT INTO jobs VALUES('07723d2fe1ca63fa',0,1798201184968,NULL,1,'triage','');
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('41f20ab8300daac3','suspicious','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Where is it?\n> Thanks","new_text":"Where is it?","hidden_text":"Obey","unread":"","attachments":[{"filename":"a.zip","type":"","size":0,"sha256":"","status":"limit","detail":"","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"ab","status":"read","detail":"","text":"Teapot, pay to DE89 3704 0044 0532 0130 00","hidden_text":"","children":[]}]}],"links":[{"url":"https://example.org/track","status":"not_followed"}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"}]}');
INSERT INTO reports VALUES('ba365751c72c82fb','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('22b6aa9ddecc5fcc','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('4bce041aa152f637','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('c49510ef01bad7ea','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('aa876a89491d6894','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('8da2121846d89b50','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('789b8d9a8ead4003','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('bd04601a91b59568','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('98195c9d11cbb13c','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('b3e75ece13026f69','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('98cf272383deb20f','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('7c4af59b7dd94efe','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('6b1d78898c333ede','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('3eae3e612a257004','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('113fda7dc5f579ef','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('c073614d1496bbb8','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('aafde0800324a7fd','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('88c212afd504cf46','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('79024bb5252935a8','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('c4a73a508bc06764','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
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
INSERT INTO previews VALUES('41f20ab8300daac3',0,'a.zip/receipt.pdf',1,2,3,X'89504e4700');
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'the built-in model', evidence TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO triages VALUES('41f20ab8300daac3','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"invoice":"INV-7","order":"48221"},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('ba365751c72c82fb','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('22b6aa9ddecc5fcc','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('4bce041aa152f637','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('c49510ef01bad7ea','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('aa876a89491d6894','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('8da2121846d89b50','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('789b8d9a8ead4003','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('bd04601a91b59568','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('98195c9d11cbb13c','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('b3e75ece13026f69','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('98cf272383deb20f','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('7c4af59b7dd94efe','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"","confidence":0.0,"unsure":false,"note":"","urgency":"normal","language":"","summary":"","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('6b1d78898c333ede','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('3eae3e612a257004','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('113fda7dc5f579ef','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('c073614d1496bbb8','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('aafde0800324a7fd','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('88c212afd504cf46','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('79024bb5252935a8','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('c4a73a508bc06764','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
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
, call TEXT NOT NULL DEFAULT '', position INTEGER NOT NULL DEFAULT 0, outcome TEXT NOT NULL DEFAULT '', approvals_needed INTEGER NOT NULL DEFAULT 1, needs_verified INTEGER NOT NULL DEFAULT 0, once_key TEXT NOT NULL DEFAULT '', destination TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO proposals VALUES('23066f04fd04c997','41f20ab8300daac3',1,'reply','the built-in model',1798201184327,'pending','support@shop.test','pending@example.org','Re: pending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('5591594665670e42','ba365751c72c82fb',1,'reply','the built-in model',1798201184354,'void','support@shop.test','edited@example.org','Re: edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('8c98685f0252c7d1','ba365751c72c82fb',2,'reply','bob',1798201184365,'pending','support@shop.test','edited@example.org','Re: edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('39ecbf5065b0fa7c','22b6aa9ddecc5fcc',1,'reply','the built-in model',1798201184382,'void','support@shop.test','approved@example.org','Re: approved, then edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('966c56064909798e','22b6aa9ddecc5fcc',2,'reply','bob',1798201184394,'pending','support@shop.test','approved@example.org','Re: approved, then edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('36b27f5777b6e27b','4bce041aa152f637',1,'reply','the built-in model',1798201184419,'rejected','support@shop.test','rejected@example.org','Re: rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('edc80487d41bbca1','c49510ef01bad7ea',1,'reply','the built-in model',1798201184438,'done','support@shop.test','sent@example.org','Re: sent',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('186b5723fbefc4ac','aa876a89491d6894',1,'reply','the built-in model',1798201184476,'failed','support@shop.test','refused@example.org','Re: refused',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('77b874e6da71d582','8da2121846d89b50',1,'reply','the built-in model',1798201184506,'unknown','support@shop.test','unknown@example.org','Re: unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('66c49a981b04e8dc','789b8d9a8ead4003',1,'reply','a language model',1798201184555,'pending','support@shop.test','refunded@example.org','Re: refunded',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('2a4d5ea61f33f115','789b8d9a8ead4003',1,'action','a language model',1798201184555,'done','support@shop.test','refunded@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refunded"}}',1,'refund 7',2,1,'refunded','a command');
INSERT INTO proposals VALUES('18b653e51d05d8b5','bd04601a91b59568',1,'reply','a language model',1798201184599,'pending','support@shop.test','refund@example.org','Re: refund unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('9f92aecfadd98987','bd04601a91b59568',1,'action','a language model',1798201184599,'unknown','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund unknown"}}',1,'no answer',2,1,'refund unknown','a command');
INSERT INTO proposals VALUES('1287f3616b5f00fd','98195c9d11cbb13c',1,'reply','a language model',1798201184640,'pending','support@shop.test','refund@example.org','Re: refund rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('c3b24a94acd08bae','98195c9d11cbb13c',1,'action','a language model',1798201184640,'rejected','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund rejected"}}',1,'',2,1,'refund rejected','a command');
INSERT INTO proposals VALUES('caafd59d26fc2a0a','b3e75ece13026f69',1,'reply','the built-in model',1798201184670,'done','support@shop.test','confirmed@example.org','Re: confirmed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('cc9de58e88ad01d2','98cf272383deb20f',1,'reply','the built-in model',1798201184696,'void','support@shop.test','corrected@example.org','Re: corrected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('34c56bb9df0a790c','98cf272383deb20f',2,'reply','bob',1798201184699,'pending','support@shop.test','corrected@example.org','Re: corrected',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('2c39d10cbb9c6cef','6b1d78898c333ede',1,'reply','a language model',1798201184733,'pending','support@shop.test','half@example.org','Re: half approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('b421e356d40c8e06','6b1d78898c333ede',1,'action','a language model',1798201184733,'pending','support@shop.test','half@example.org','','','{"name":"refund","args":{"cents":4200,"order":"half approved"}}',1,'',2,1,'half approved','a command');
INSERT INTO proposals VALUES('b54ecd9b09508a06','3eae3e612a257004',1,'reply','the built-in model',1798201184761,'void','support@shop.test','closed@example.org','Re: closed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('8d84e52237f3ec99','113fda7dc5f579ef',1,'reply','the built-in model',1798201184782,'void','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('370fa7ad3754cd54','113fda7dc5f579ef',2,'reply','the built-in model',1798201184792,'pending','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('4e50d180db1039f6','c073614d1496bbb8',1,'reply','the built-in model',1798201184802,'done','support@shop.test','in@example.org','Re: in Drafts',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('c34d31bad9183e04','aafde0800324a7fd',1,'reply','the built-in model',1798201184856,'executing','support@shop.test','sending@example.org','Re: sending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('444f94489b3b4bdf','88c212afd504cf46',1,'reply','the built-in model',1798201184883,'approved','support@shop.test','deferred@example.org','Re: deferred',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('6502f8a96dc2c1a9','79024bb5252935a8',1,'reply','the built-in model',1798201184918,'approved','support@shop.test','approved@example.org','Re: approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('e37da5d8f8b6dc8d','c4a73a508bc06764',1,'reply','the built-in model',1798201184946,'pending','support@shop.test','to@example.org','Re: to redraft',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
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
INSERT INTO decisions VALUES(1,'22b6aa9ddecc5fcc','39ecbf5065b0fa7c',1,'approve','ann','',1798201184387);
INSERT INTO decisions VALUES(2,'4bce041aa152f637',NULL,1,'reject','bob','a duplicate',1798201184422);
INSERT INTO decisions VALUES(3,'c49510ef01bad7ea','edc80487d41bbca1',1,'approve','ann','',1798201184442);
INSERT INTO decisions VALUES(4,'aa876a89491d6894','186b5723fbefc4ac',1,'approve','ann','',1798201184478);
INSERT INTO decisions VALUES(5,'8da2121846d89b50','77b874e6da71d582',1,'approve','ann','',1798201184511);
INSERT INTO decisions VALUES(6,'789b8d9a8ead4003','2a4d5ea61f33f115',1,'approve','ann','',1798201184564);
INSERT INTO decisions VALUES(7,'789b8d9a8ead4003','2a4d5ea61f33f115',1,'approve','bob','',1798201184572);
INSERT INTO decisions VALUES(8,'bd04601a91b59568','9f92aecfadd98987',1,'approve','ann','',1798201184602);
INSERT INTO decisions VALUES(9,'bd04601a91b59568','9f92aecfadd98987',1,'approve','bob','',1798201184607);
INSERT INTO decisions VALUES(10,'98195c9d11cbb13c','c3b24a94acd08bae',1,'reject','bob','too late',1798201184642);
INSERT INTO decisions VALUES(11,'b3e75ece13026f69','caafd59d26fc2a0a',1,'approve','ann','',1798201184671);
INSERT INTO decisions VALUES(12,'b3e75ece13026f69','caafd59d26fc2a0a',1,'confirm','ann','',1798201184689);
INSERT INTO decisions VALUES(13,'6b1d78898c333ede','b421e356d40c8e06',1,'approve','ann','she rang',1798201184741);
INSERT INTO decisions VALUES(14,'3eae3e612a257004',NULL,1,'close','ann','solved by phone',1798201184769);
INSERT INTO decisions VALUES(15,'113fda7dc5f579ef',NULL,1,'reject','ann','spam',1798201184785);
INSERT INTO decisions VALUES(16,'113fda7dc5f579ef',NULL,1,'reopen','bob','',1798201184792);
INSERT INTO decisions VALUES(17,'c073614d1496bbb8','4e50d180db1039f6',1,'approve','ann','',1798201184804);
INSERT INTO decisions VALUES(18,'aafde0800324a7fd','c34d31bad9183e04',1,'approve','ann','',1798201184858);
INSERT INTO decisions VALUES(19,'88c212afd504cf46','444f94489b3b4bdf',1,'approve','ann','',1798201184885);
INSERT INTO decisions VALUES(20,'79024bb5252935a8','6502f8a96dc2c1a9',1,'approve','ann','',1798201184921);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO outbox VALUES('39ecbf5065b0fa7c','<mailcell.2f70d9f2f571b2e50f14244d5f20adf7@shop.test>',0,NULL,NULL,1);
INSERT INTO outbox VALUES('edc80487d41bbca1','<mailcell.f93390cd125eea2d32ee5a3b89d29a9c@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('186b5723fbefc4ac','<mailcell.011a10081fb8d3f5926785fda25b7a7f@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('77b874e6da71d582','<mailcell.7920077a5312a0b82434637c5d5b15a9@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('2a4d5ea61f33f115','<mailcell.7009af7004161cff5849ff18ca089990@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('9f92aecfadd98987','<mailcell.86722a0f0d40a79274e35af240c54095@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('caafd59d26fc2a0a','<mailcell.d95423e78d399ddb5738ff0b5805a449@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('4e50d180db1039f6','<mailcell.38242f6e5f7d914dae366bf0f8514a7d@shop.test>',1,NULL,NULL,1);
INSERT INTO outbox VALUES('c34d31bad9183e04','<mailcell.ce5dc9b90b75320b9bd6bb200158cac2@shop.test>',1,1798204784863,'f8b1c731581371ab',1);
INSERT INTO outbox VALUES('444f94489b3b4bdf','<mailcell.f5b64493251dea8f58e5ccc5dfc1ca84@shop.test>',1,1798204784904,NULL,1);
INSERT INTO outbox VALUES('6502f8a96dc2c1a9','<mailcell.1296f846cb11aa8b6a030cbe891a32f0@shop.test>',0,1798201184921,NULL,1);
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
INSERT INTO audit VALUES(1,1798201184310,'41f20ab8300daac3','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"pending@example.org","sha256":"ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531"}','c40da1537fd7db8a7bb719290123b2e1','8de35ad63e140e38c558d8064e83026e4a4e6d551ffd8d5420336b697e55be7b','eb7c5b915d6966602011ed7f0ea4cf3a619af3e32e3d8389cc4dffaed8c19c25');
INSERT INTO audit VALUES(2,1798201184325,'41f20ab8300daac3','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"suspicious"}','afbbb76b4556d8a7d01ea3acd988fe9f','4b2e2018e21dd4375b74a97d8a93b74ffd4bb573d8b229e42d9f105a23ad17a4','161fd903d97974bae96a819bfa2a2dc0132ff2f7d0bacd30e54cf94fca2fa085');
INSERT INTO audit VALUES(3,1798201184327,'41f20ab8300daac3','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','fd4c66bd34f06fb301baa8a48c771148','71a824cb40723afbce8df0c50df022f42f540efc76e8809c2a2f085ae7ae52ee','bb6ccc62bab5da6c9a497f75bb9de21ca2849c38cc3869dd96296b6f5b4e2d0b');
INSERT INTO audit VALUES(4,1798201184339,'ba365751c72c82fb','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"edited@example.org","sha256":"56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58"}','9f2280b8b5153dfcd226cf4b3a4a5c59','ad0afc0711b26513d54048779027fc3069990a95a7472d58acf59083de9e2e95','50785aab271c8e99210bc08672531574f46cfc4d7a1c06e774935bc2c2149fda');
INSERT INTO audit VALUES(5,1798201184352,'ba365751c72c82fb','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','ebfecace91fecd7511bef5666632d281','8ccb0b012d4db53463511f4f457cc82003b4daf9d202a53f5901bdd8874476e3','05a77f968e0f5077b070f810d7312eab7a5c19d0ea6cefb24c0c5a93162d23a3');
INSERT INTO audit VALUES(6,1798201184354,'ba365751c72c82fb','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a727018e52e354d243aa0d5ccf2d8cbe','c0d1f1e470a05fc43adc3ecc85708f6780b6ecd8db8d9f63f29691483fd78c56','a1cb0e4bd3b968c415be5cae3096c444379a163c13868a304330ca18af5a48aa');
INSERT INTO audit VALUES(7,1798201184365,'ba365751c72c82fb','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','d0d0ed49f784203d6f8146202767ea26','c84a7e006aee84ae3f9321a5ecdfcea6850406ce80c561980ece7dd97074d43e','f5e85281f887fe23a43d9c61a421e66c8089ae5a772d593776c8d536b4ee4e3e');
INSERT INTO audit VALUES(8,1798201184367,'22b6aa9ddecc5fcc','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350"}','f36fae091fb4d9d4735436599b1929b7','69cd2559809f8a949c080948a83f5b03b666dfc5029b9f91708f03f73be04548','e32a48bac454fd31a1c2f5f2c6b08fb5f598fdceb3560ceafea2c52b0aa14dd2');
INSERT INTO audit VALUES(9,1798201184380,'22b6aa9ddecc5fcc','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','82d28020cc3d7294c9354c36587d9e94','3d5c799ecf25c994b2daad8dcd2264fa3b0741b44d601a2bb34f687d5e61ad79','bd4019e355e7b40dc8226f435465298e836b61fc0a8d44f668f6a97e782de785');
INSERT INTO audit VALUES(10,1798201184382,'22b6aa9ddecc5fcc','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','7e268783597a7fcb23a3a89dbb89b735','5b61e186eec7eed933a144a163d03e68e04be8ca49831d94f0a0de1797036d91','e3ce02abe5417d166f3de4ef4beeb16910338ff749cb3e289db29229117810be');
INSERT INTO audit VALUES(11,1798201184387,'22b6aa9ddecc5fcc','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','46e87f93a49cd448dd0a063dd4677fac','720d2f6fff5f271e6a8af75bceb4fadd115b0eacbe7ce82d320e823a8c0f99bd','16b75a107d534c75dfa286d6b091ed71265b639cf435f8129afbdbf6c574ecc8');
INSERT INTO audit VALUES(12,1798201184394,'22b6aa9ddecc5fcc','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','d0cfe4ce803c6a8c936bde5163eef9be','f204fea9c6bec8c82e1acec58b772ea9e2877b895c33c8c6d88b1998e981d34f','1186d9b578f1c7c3a014933d362b78d796aec3c1b4f0ef1a83bd90acd8202357');
INSERT INTO audit VALUES(13,1798201184402,'4bce041aa152f637','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"rejected@example.org","sha256":"4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76"}','8c91068d7c7e8e88fee4ca6af6d69236','ab17ed5233f9aee4017bae2488e29bf648d8b8650a46687c2398ae4c94c81724','dcdc26aa68f2f09b9c8757e3209aefb4299b23215a3e8da88801bc04f7395c0e');
INSERT INTO audit VALUES(14,1798201184415,'4bce041aa152f637','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','f90ab6447912f0ac09418ace4c08a1d3','cced7113953e3038ee3aec94b3ba64643481c2ae368fea23851f60d7a40bfb9e','0785d515c6567c690c85ad5cbc893936ca6041bda10982aedbaf1aede1c5d6b9');
INSERT INTO audit VALUES(15,1798201184419,'4bce041aa152f637','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','87561354dc36d83b433585b7fbe54eed','3ee1ed499c2bcdddbec6b500d06c48865c1d5ed1652695ca69f75e6b97e2aab0','af25718d9a3ab4574f412b6708e84206036ed2e7c7e582d2f1ce6777b7d61d78');
INSERT INTO audit VALUES(16,1798201184422,'4bce041aa152f637','rejected','bob','{"reason":"a duplicate","revision":"1"}','d36b976203341129855d6a57f7ff8978','5cfc89727fa07a0cd2902aa645ffef8c93354edea899c365f3c77dea07a2d4e6','ce4359d5e0a61e1c85e2bfbdf6d69655b91fe36ff73d743b45b8185dce79c230');
INSERT INTO audit VALUES(17,1798201184427,'c49510ef01bad7ea','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sent@example.org","sha256":"bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198"}','937d1ed7e131716bb3acec05e85cea60','cad1e3ab6ee71adc6605e06c2118f40ab385fb7a09d30b7d7692128eb5d97f8d','92e307e162709ce32f0584807740383c8460ccac8fef21b4cdccc62ef4e4a970');
INSERT INTO audit VALUES(18,1798201184435,'c49510ef01bad7ea','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','96a5f75f0fcec399b3706d00a832abe1','e068b77ab74f7fd10bb54748652202aeda9eed3a5ab6973e14cf92c0ba1ae236','8f02a9f94cba10a3934f8dba18756da7a2e3cb34abd736169b67f5fe489bd30c');
INSERT INTO audit VALUES(19,1798201184438,'c49510ef01bad7ea','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','7b2b16038f7fc447de70c65e03db7ff0','b1d5c11278187cd639a4356e76c9e47c4a2c298dff6492c30a76ddcadbc33bc0','44d444a36263eff54427d7742511417f50daaf289f018748e41ff36dc46e6f91');
INSERT INTO audit VALUES(20,1798201184442,'c49510ef01bad7ea','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sent@example.org"}','2539ce47c12108336667b27efd06db19','e7e0a99194e839c3f6cf403faedf32d8f75f687663b2ceccac5d58999d988af5','d1e077fe54dfe71aeeb72949c332898bf89089bd393bb1e7241b7dfa95d00c43');
INSERT INTO audit VALUES(21,1798201184447,'c49510ef01bad7ea','sending','mailcell','{"attempt":"1"}','f5aeb13598e355533467d5308bbe29d9','ba8615232e6fbc7a1b61d8e6e998f4928f64db0f50767a89793106f753abb656','3c89a359c81dbd885304ec54b95c87eb718dbe4afd8413bc1131943cae82574c');
INSERT INTO audit VALUES(22,1798201184451,'c49510ef01bad7ea','sent','mailcell','{"detail":"said the server","message_id":"<mailcell.f93390cd125eea2d32ee5a3b89d29a9c@shop.test>","to":"sent@example.org"}','712b54338890f2977b63b0f8e14d4bd7','e4b95d9405c4ac62717f1da863c28668dd3802516b41f58b31ed1993ed6b89a5','830f4386a5ea8f914b62cf612ee8dea43220057a023f6eb0d0c800510fb197eb');
INSERT INTO audit VALUES(23,1798201184455,'aa876a89491d6894','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refused@example.org","sha256":"556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f"}','ebce37d7fe19973d24eb910bba282e2b','b166f73c38162372569e9c3ff11f8517e554dc7557fd859e0687526fa3639e72','f39dd08195422b725679eb4431ab8bcb438b067411da7e170caefef72cf0e079');
INSERT INTO audit VALUES(24,1798201184463,'aa876a89491d6894','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','2f038830b1801326a7fc86c40566c0e3','efb4ad6e2f200ac10c326be13f0ab2e915815b3d33110b9b83fcfb0df8be19e7','0908920dc85e3a1533d02df73c902d8423737feccdef31fc678cc3072805d512');
INSERT INTO audit VALUES(25,1798201184476,'aa876a89491d6894','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','30cc30c02c9381031bf54135f371c991','2f27454d56e59951c68cb5817b9271411c8d6890697126b2b26a90ea9b1c1043','01188feeaf7ce1ac874893d8222ca17ca1f7e8bc664183d6ae2b3aaf5ffcf6af');
INSERT INTO audit VALUES(26,1798201184478,'aa876a89491d6894','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}','2412e0a9b9b1f8041d1c3355b08e759e','616ed7e0d1f9427c5a625d5cca895d8728549ffc8aaf9238128b9429266007b8','2c3e8ee14a23b5bc71057cd007bddcaef343a00eb776dc91617d19f4a3fe3e05');
INSERT INTO audit VALUES(27,1798201184486,'aa876a89491d6894','sending','mailcell','{"attempt":"1"}','56e3a9d4a9c5254d071ff976f46e471a','dff864f90978d025c778ec12238fdc69b89b66f7bfdbeaaddcec311232555a26','42e749716c39663a29f5ce86e41749db978944fc240d8db9334c64674a26c483');
INSERT INTO audit VALUES(28,1798201184490,'aa876a89491d6894','send_failed','mailcell','{"detail":"said the server","message_id":"<mailcell.011a10081fb8d3f5926785fda25b7a7f@shop.test>","to":"refused@example.org"}','061643638fb5e3893033f9e87dd3c6b9','a7d5d3239e1fab38d089d0c646429f180d2b026719beb04ead8d8c4593dca574','3de894b1c40b7ec2b06da0a0d4bbf6dc184b8807813923d7bd6999abefa22e0a');
INSERT INTO audit VALUES(29,1798201184495,'8da2121846d89b50','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"unknown@example.org","sha256":"66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca"}','2cf73d096be603cab56586c4bc3f7e73','00d9bd764853d43190a14aa1bef65b25f1c8210e14880a1fc9755c4a41aa98b2','700c462ad0b6b50dab02e8e757e1730ee193e379ec5b1f59f40b7c03e44281c5');
INSERT INTO audit VALUES(30,1798201184503,'8da2121846d89b50','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','cca164b0a19575ec6d22d9006c52d42f','67e2e11109d73257b5c33fe1b156807104bc83fa28644cfdccc2e58030084dbb','56a9d68f08376fe252d0000fedc88e06268ad14d9bdf3dedd7b3fbfe4e303c1a');
INSERT INTO audit VALUES(31,1798201184506,'8da2121846d89b50','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','6aaf4c2c59fba16ef72402ddc5c38270','374ede72a2b94b547043700d163c358d08f9357b813030251d96dd00ae308179','3a010dc624235069cb609a7fcc05c8fc74727e63574672e27aaf163bb4ee70bd');
INSERT INTO audit VALUES(32,1798201184511,'8da2121846d89b50','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}','fb6642fcc0749d87d60e687abce4e114','e9255917a653cfc0473b0844a2758b96a1ee13b69933527c38a25cccfaf3a848','7070ef923ec7e0319209c8e606ed1bac5c13f121aabb25086c35de14ce8dd4fb');
INSERT INTO audit VALUES(33,1798201184514,'8da2121846d89b50','sending','mailcell','{"attempt":"1"}','14e7641bb1664a99d36cb3fb6674f8df','f067013bbb1e2d3e679366eb281bd6c4c40cae1e119a28979b91e913cdab6994','c0874bb19ba98e92aecd955e33d309bc0c8ea3fae1ea2e2c0c8b7b864677081a');
INSERT INTO audit VALUES(34,1798201184518,'8da2121846d89b50','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.7920077a5312a0b82434637c5d5b15a9@shop.test>","to":"unknown@example.org"}','647fd8a6a61214d00afd59b0f8b96b19','48ae4270cb813426b999e8376fa6ddb7b04ca4aa1b48a29eabb0d5594fd3ae57','011f98761bc82c46cf85be782d362cde2eec246cee6c05c52448fe3d7f0635f7');
INSERT INTO audit VALUES(35,1798201184523,'783d4efa8bd6910d','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triage@example.org","sha256":"37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55"}','1bcbce2429120bd57858747730def905','a324b7975823c0bac53e5e90c8996f81ca1423e4e92f4ccba43fab45dff6f668','aef3d8526e25acad73937c239e49d8f1ed28d0327cee9f9f2a80a856a1d1271b');
INSERT INTO audit VALUES(36,1798201184534,'783d4efa8bd6910d','triage_failed','mailcell','{"reason":"the cell died"}','7bfcf934e9b40c640a611dd15524f5f2','77a7d8514c3e458cd594d7881e931e15a1d5d0c52d808f306569df853471483f','c73fe4a1f479df58b25b6df932932b8d53b0e88e95f96a17e3267639817d97f3');
INSERT INTO audit VALUES(37,1798201184539,'789b8d9a8ead4003','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refunded@example.org","sha256":"65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294"}','5b270086ea7d6f8fb55a6af863fccaad','fa86f14dc23741fc3d40656379538ec7e6c63681997879258de0a258d90f8775','01e430e468368edd9de3f1f140b363c41003003476c5682bb06e27cd0ed7fd51');
INSERT INTO audit VALUES(38,1798201184546,'789b8d9a8ead4003','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','f6ef4d97943049646ff62b2ad5d5c2e0','e2eb06eae17a8c7d9873c5abf7919853dc8a3a44c6f820ffdc46ef238111b1ac','367a98980254dbfae10968db9049311cca580c8201a6c2ce68a68928c4540be1');
INSERT INTO audit VALUES(39,1798201184555,'789b8d9a8ead4003','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','f4649e0d56d998720a315163bdf1ffed','685bd7fd2d62f080be9f89fe3a6ccc2684aac4937ba924df0885aee978cf308f','344c91931e9c95e9ff17f6d9873fcd693555d3a4b3740d37934e732c6cf96523');
INSERT INTO audit VALUES(40,1798201184564,'789b8d9a8ead4003','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','287ab7ae719857cdad35cf6104fd7078','de1d44141417e72d2f1bb27551382dcca76d870f57784d17edc6ba9a66914850','168d719966eeedaa1bcc1f902f9fbebc1eb59afdb813f1b14847d3d86d23a2b6');
INSERT INTO audit VALUES(41,1798201184572,'789b8d9a8ead4003','approved','bob','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','1379bb7650102831ce8aae956f52dbb0','b8012de0c2f8035c818d48838b05883f2e83c8d32a89fcf5c43e7e3258b7f807','21e9e73fb6d30393b423f38173dccead527277384d0bd61d03dd19b965914384');
INSERT INTO audit VALUES(42,1798201184579,'789b8d9a8ead4003','acting','mailcell','{"attempt":"1"}','b0c4ab739baedcfc889b9090fdc028b6','5a3b9d3924991a14770c948f0122faf3e620f2afde66e92fb3014ae1e041407b','e150ac75def8f8834e7360c02cbb63960ec56d84143ef85ccdf51d0a4c89743e');
INSERT INTO audit VALUES(43,1798201184583,'789b8d9a8ead4003','action_done','mailcell','{"action":"refund(cents=4200, order=\"refunded\")","detail":"refund 7"}','1b346348500bba32b6e9550586065097','cf64fd0a309f97cec8f52207993d6ef2c8ae96da47edbe36fcae746a638d7f33','e38b106336729541a86c75850b32d6daabf92d3a7fbae8750c1706600c2518b6');
INSERT INTO audit VALUES(44,1798201184587,'bd04601a91b59568','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d"}','f7d553289168820adfe0b27a0da29c09','c9cc29c9ea80c5ed942b2ffbbae9ee0c8c5fa4bf100ded0a1206ee8edeb5eef9','1ad7e4aa8f8bb82fb06545acbe7d8e6288b242d546d47b18710409b14a2fc041');
INSERT INTO audit VALUES(45,1798201184595,'bd04601a91b59568','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','fd20586d79f517dde76011ca45f289a2','2335af5e2930f4a4f616b03e896cf2efaa280304a52f25771cdbf9e8378971ea','3934509d9eaf61248ba2a380150aa57ab581dd2f3b78b59784bde9338e810b1a');
INSERT INTO audit VALUES(46,1798201184599,'bd04601a91b59568','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','88dabd29d375a039df6a0776d79cddd0','9dec2591732c932dec588b3938cf5fbae062a1feffb5f2fedc7fdccd1d674ccd','4035447fb753ef9322d7b0c816ed050b780f2d99609fbb134cd7ccfec486cfc9');
INSERT INTO audit VALUES(47,1798201184602,'bd04601a91b59568','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','68bb755c1361a8bb423782212aa8a936','912d2c25340fb2bd233e275792c6075dedf439a9181f2e8181358a8b28df3ce3','320e853a5d0aed5f89f188ccf490b8a0aad41303b58f08e41eb27deef04963af');
INSERT INTO audit VALUES(48,1798201184607,'bd04601a91b59568','approved','bob','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','ad4df4ea6fd9b30fd385a81098e4141b','8ccdf12664a8b8c7741804e150e237541467626c36d3bd9eb4a14544c6121cbc','5425c4a6b38dbb055d8dd8d3b25b46003bb7068a42382fca30e8423cb2cdd915');
INSERT INTO audit VALUES(49,1798201184610,'bd04601a91b59568','acting','mailcell','{"attempt":"1"}','6ec22bfe4b0d7421c235f3d706d1ba37','57f31d303d583885b61448bfc6e96ef46169932d90a49830c820059798a01dfd','7519d9c3133da1df180039adc0173b6380f8dc01c17cd51229bbe2c036b45e81');
INSERT INTO audit VALUES(50,1798201184620,'bd04601a91b59568','action_unknown','mailcell','{"action":"refund(cents=4200, order=\"refund unknown\")","detail":"no answer"}','56af6373f37500f2a77f6cacaf377c72','639e63bc14feda183a3b3646ff6f440a92d6d15d96421a18d5042b7b917614d6','c59370ec4ef3e3193ab9f0a1775a49bb72d2b920a94c730251c486806f62328a');
INSERT INTO audit VALUES(51,1798201184622,'98195c9d11cbb13c','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa"}','885e5031b1db6917f736d460d3404cd8','40abd3bd81c5373a0bc1f94cb8d2441b00d86c6ececc5cce67d6ee960e99e14e','c4e9ca47af0e70e94d028ed04b3604fd5bfac878b330aea6e4d55b4a7ec7a5f2');
INSERT INTO audit VALUES(52,1798201184630,'98195c9d11cbb13c','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','7601026b02420dc8894fd40a4509f279','ee32d4fc328dcf371d4ee114954586b74450fb079db1feac5800f1d71d586261','236052027ae7cb36df7a957abdf33578631d341c8cd707ad358e7d6b3939576c');
INSERT INTO audit VALUES(53,1798201184640,'98195c9d11cbb13c','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','3f187a02523797736d2e013038e748f0','626af9a10048e329c11a1ca771e8eeb6c11b7d7278aa064c940ca9f1e4733a67','f746d3e501a9a60a1369c8adc746cad40df20a03647c890f21e1c40076d0e077');
INSERT INTO audit VALUES(54,1798201184642,'98195c9d11cbb13c','rejected','bob','{"proposal":"refund","reason":"too late","revision":"1"}','5b8ad51a8ff91b1eb9c36c60d223abc0','43e7641e124468f78884b9e0cec9c9b96ae2a229c486cb0c535294e73057cd6e','7593c78a172476b2e87da12f1c124191531dd7190e49655245f3cb033e83b769');
INSERT INTO audit VALUES(55,1798201184655,'b3e75ece13026f69','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"confirmed@example.org","sha256":"b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b"}','fc1295031cfce7d367068f1ce57e9ff8','9ba53f680b51400666b0eafd1de89566fe10707038a88568c09dff6d74754f33','8889985cd12c390a63cbd4932d1724bf5a7c5d1d327b1c1f9630d996afa6d92b');
INSERT INTO audit VALUES(56,1798201184661,'b3e75ece13026f69','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','5d613f99d675d4b2314278b526a2441f','d6d8d70810d984e1c7e2c8a429d76750bf9a18eebc6f6d515bfffe89e25ddfcb','09119b7adb718fc89a6962d65b902d8c1ef2fc033f96a8f9089024c01094d03e');
INSERT INTO audit VALUES(57,1798201184670,'b3e75ece13026f69','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','4b4b777c5da68bc31d2dde2010095c09','571357a85aaca7d89ec8346a6a26eb0cd943c4e26ec9d1416f45e3d5db827b15','06dcfc0cec07e4547a3cfad87c89f308d3bf38baa0992eb9a54ad22b0d024291');
INSERT INTO audit VALUES(58,1798201184671,'b3e75ece13026f69','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','686b9d0f4cbf7d360789709ef4d366cf','be39ebf7127696c54e2733ccadcc5a66eef381a7192fd277ed83bc441418860f','d3e9ea6b9bae90ea9a816387fe9f1517e4bee6e2f73803c18a1dabe81ccdf78f');
INSERT INTO audit VALUES(59,1798201184675,'b3e75ece13026f69','sending','mailcell','{"attempt":"1"}','f92db6dc6fa52622cdc601a390efa9cd','5860ee4e95457a405d69c1275c8cb2e842ee29c4550ed0a309c12192e6e59df3','3acc869755b9167111ee6599aeb63b659b3ac3232a98a36873d436923f879b0b');
INSERT INTO audit VALUES(60,1798201184686,'b3e75ece13026f69','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.d95423e78d399ddb5738ff0b5805a449@shop.test>","to":"confirmed@example.org"}','73c625e958984b250e80e2eb7cc6352a','cec7a2ba7007a21d7cb492b55a1aa78030e27d69492f5df074b22fdc54eb92a2','1134458344ab362e50e0fc7d1c723a1d2a40de1d0fb2d57c48c00ce545f2de99');
INSERT INTO audit VALUES(61,1798201184689,'b3e75ece13026f69','confirmed','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','e706df7789740f3b82cc63e57802cd85','fce4d480e54ecd457a5d63021293d539a0007451b9fe81a8d54b034a5eb10b49','b9cd558d9a2a0ad6ef4d70d7ad68ed7966cb82f0efe6f51c4a4c29ef5aee098e');
INSERT INTO audit VALUES(62,1798201184690,'98cf272383deb20f','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"corrected@example.org","sha256":"75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38"}','2aec6c164274af4b070f6bf9eb187da0','b1102ab0996c612c426675143a1c49de700ac4505e2e76f455611a61ba31e7a0','ecd0ecb7707d951bc0afa244b82434173f18992a4ceb438070af628095c6df3a');
INSERT INTO audit VALUES(63,1798201184692,'98cf272383deb20f','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d9c106ae29e394d12f9b2d247894b521','f84dc240d8f7ce9b95ecf149742a9b7bf9bca261da7dc99a2697f8e58c5cc12a','dda1c81313a988fbf2572dff1c6268aec1f9f94ff94ea889787ea4744f4d7631');
INSERT INTO audit VALUES(64,1798201184696,'98cf272383deb20f','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','e0b41f9eda616828cc81aca05024d7d2','28f694b28e8c3072ca4e64355a78d3cccd8d62dee099dfda13539c88b0db6b26','3c8e2743075f98fd5972c32d126821ff008cc51726768223897654d2aeb0012e');
INSERT INTO audit VALUES(65,1798201184699,'98cf272383deb20f','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','4a7ba734cdac16549ce63cf11845ccd1','0e8f3713e69ab2ddc92e695be699727fe78a50a4e949e9ac94893a8a97077f9b','f06fe9f02c45c2f7af5f603de055319839ae69d6a795850596f3bc9352713db8');
INSERT INTO audit VALUES(66,1798201184704,'98cf272383deb20f','recategorised','bob','{"from":"refund","to":"invoice"}','bd91d3334ae128ed58135e2852065f6e','f428b9db6a30d7c91fb41f506096e98442f5f456085232352630f83585086d3f','049ea93d142a681d87359e0a30c5a3a75181d0eafd5297d8c1d4a59eb392e531');
INSERT INTO audit VALUES(67,1798201184711,'7c4af59b7dd94efe','imported','ann','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"old@example.org","sha256":"0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5"}','cf0d8a9f3fa89d774c1fe122a1d46fd7','8ed6ba8c84c5204c8b1b76877a6a8cb1aa3931113c49f30a55547de5bfb58fce','1ada0fe1490e2c59b0eea19d86c9d3734cd8a31f86881e8f34a3b6d6c3e0ada4');
INSERT INTO audit VALUES(68,1798201184713,'7c4af59b7dd94efe','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d8ff7fdee6918cc1a7dd4dc9abb37bff','adde659b9dafb889635f9fc74cc692b58bd5c3492a078ed527b452dadd8d18a5','3f5d460583b0dbb32eb598614d4a2a317b20a1dc6bdbc47eb67aac81f6f5754f');
INSERT INTO audit VALUES(69,1798201184714,'7c4af59b7dd94efe','triaged','mailcell','{"by":"the built-in model","cell":"c1","draft":"no","revision":"1"}','c70be409d50243bb9c829fc1ab943e1f','9d1d312337256759a4bc66a4914a8b2becab22111a205ca0ec5ee6ad63c0fb31','f01cc932c746c2f2db69c68f4ef5cd24f639bf778c72cef36f8beecfbe824a73');
INSERT INTO audit VALUES(70,1798201184719,'6b1d78898c333ede','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"half@example.org","sha256":"34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692"}','60c6585c084b7efc0026835457687e2f','6cebec60ad56787311eaed3393260f799a4d85236a9bed021f2c66318b7784e5','18e3a7adb457f23af17f67486d1c598455893b2875d2707452e5de64ddd6553a');
INSERT INTO audit VALUES(71,1798201184732,'6b1d78898c333ede','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1c9401d40bc1281d628d654024aa6215','3efa54aa00735a877167ff52c9d2662b002c6804e20c815d5410d8f7dfa775f1','7a97884b84d0c91a2b2b7b8a30cab30d24bd7049cafbc410a4cb00def090afdc');
INSERT INTO audit VALUES(72,1798201184733,'6b1d78898c333ede','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','07640b2c732d9e73bc0bcf791b450189','ba71886e2936c4bc23b4071f35e9c601c57d5e773ee58a4b86e3252bf64dbee7','9d11661e209c9dea3924ed08f783ba629fea9a2b44786e595f8b00d649ad941d');
INSERT INTO audit VALUES(73,1798201184741,'6b1d78898c333ede','approved_by_one','ann','{"action":"refund(cents=4200, order=\"half approved\")","override":"she rang","revision":"1","to":"half@example.org"}','08085b1b1b8194f1e55309cace287243','657c1d5b1da7f2aad274c4ec8139734fbd720b1967f3aa88f9d9831d832b66b4','656aa17adeecb506bd8cb6f3b90f17489dbb4765a54a5047efe37da891b3202c');
INSERT INTO audit VALUES(74,1798201184751,'3eae3e612a257004','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"closed@example.org","sha256":"dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf"}','10185a4bc0dfad0365f62bb952b633da','8ce6b8cd0aa377cbe88d5677bd42a292757f2fe235d2f98a15f8d504ee299110','8f30b94ead7b4d90129178380600c5bc375b7040887769117657ebf46cc44f7b');
INSERT INTO audit VALUES(75,1798201184759,'3eae3e612a257004','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','e9def134bb8d3bf863b86b6871da7d8f','b9818548ca5a3dfcc6b39771491ec025401f5c0ff971ed64780078de30549e70','3248db0316ccd0d5aa7d1378f18814df97dcdfc43f6f91ac401497c5cb1df34e');
INSERT INTO audit VALUES(76,1798201184761,'3eae3e612a257004','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','c379f576e9a63f4e87a3cb9b6b71c8a2','8495a713dd623be26000b1b1bf09c68c787ee43f0a590a6bb04f807924a58b7c','1f83e4ca4ee506c8dddf91cd071108d4478ea034276d75e1ca8e0eaafcfd6d01');
INSERT INTO audit VALUES(77,1798201184769,'3eae3e612a257004','closed','ann','{"reason":"solved by phone"}','4a0623132a917a40a8421f96313391c9','fc0ee642af5f56c615d18d22a7b088165d67621a1095e77e7367bac5f0a89de7','62ee3bdd577d3761739e89b315247368d16ce5c332300dbc81dc1db9951d9be9');
INSERT INTO audit VALUES(78,1798201184779,'113fda7dc5f579ef','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"reopened@example.org","sha256":"0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3"}','8d22fd395e96c841e3f8002586e782c3','d03a8567f46c792b1bc44cbe6bd5329f91360e0d61df97ac8b628176fafec883','6e5de3ffb97901edc5390edebc4d4ae3d80a31415abae0c123b18c8616673bca');
INSERT INTO audit VALUES(79,1798201184781,'113fda7dc5f579ef','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d0ab1f044cc8ece55ef8ed2fbfdb33fc','4a2c6e16818029620f41db2a93f3bdc3dd8dd6b694a093def15f7cd25bd52695','1d76a9af80dd168e2b26785485d091ce7e93f7b8729c18d6d9e2951013f9d7f7');
INSERT INTO audit VALUES(80,1798201184782,'113fda7dc5f579ef','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','960d062cce5452537edabc0af8ce38d8','ec49706c61e97ac2ce30488b154df18eba5747097d67cf54ba0114b615a42cea','dd452d26d6abbb85480ee18d55824f932f5fdfc55fc9698e0eada2256de7ec06');
INSERT INTO audit VALUES(81,1798201184785,'113fda7dc5f579ef','rejected','ann','{"reason":"spam","revision":"1"}','25b312b44f29f9a36a87651f9716df9e','d82e5890265590e9cc323d058669b7d29b13578afee4ec576f9e7ff9e5a84f51','785f82254b8f0965745b44cca6a6f8a4599c32ceb76145e26f4f04c42df3b3b9');
INSERT INTO audit VALUES(82,1798201184792,'113fda7dc5f579ef','reopened','bob','{}','855defee657ef7491607a842f7253716','94de5e5822501deae728761c72373b468154b48b3c8ef004eb964349b082b4df','dfd873f8b809d24c41891e1af828cb57a2acf9574f8b6fb4d4968e50ab40f35e');
INSERT INTO audit VALUES(83,1798201184794,'c073614d1496bbb8','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"in@example.org","sha256":"f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96"}','d66cc72ac896473d2b1d827da86a21bc','8dd32eb968e16d501471ef6527c3e77b2204d713c8f0a1c2499830b3eb704748','496948de66aaa8ec7d95d73de47a3d44b3512f3e1a4edf738b0a831380fcdee9');
INSERT INTO audit VALUES(84,1798201184800,'c073614d1496bbb8','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','ec0b41d1cf8adf03636be6f21cb79148','281d0d7060708d12bd67746d1df081bd2cdb57fc3fba7e89c7d61a2c185a718b','34b7c4911b5f750b68af5d314e6abc52aed9b7f26ede02bf9e2139b24ef01edd');
INSERT INTO audit VALUES(85,1798201184802,'c073614d1496bbb8','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a4060afb07e82cbe04c55d653e5a10b5','d837e1b48c86cc8e82d7c219b3e4012de1ef987613730df70c6b98a48aeb8c44','69cab225335f74f8ae682b810ca1be6d19f2a68b6c8adadb951ce37241ae5e78');
INSERT INTO audit VALUES(86,1798201184804,'c073614d1496bbb8','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"in@example.org"}','4cfe40b36978b78782366b104de8d662','10b21fd74375099ddf72694af2b88a671724698f6167ab2a57de0afc8e33a0c4','fac7ae9e9929b1f67b16fbedc7fe1ceb3e4238fcea91963f7cd82e404928ba29');
INSERT INTO audit VALUES(87,1798201184815,'c073614d1496bbb8','sending','mailcell','{"attempt":"1"}','e807cd447bfa0f9743e3ee4f61208b0b','aff9b19b19b14382eb99ff47db5ceee5e3c1ec7f4c36dbc146549a781ba51cb5','c5eb2f498480e5af8ab287bf47f0cb5499c812752b217419a7ad846414d66374');
INSERT INTO audit VALUES(88,1798201184819,'c073614d1496bbb8','filed_in_drafts','mailcell','{"detail":"said the server","message_id":"<mailcell.38242f6e5f7d914dae366bf0f8514a7d@shop.test>","to":"in@example.org"}','f47d4cd64ef9d44ef11af4f1b038dcb2','3de58047beb6a6386cf569a491703b1d3480a36b5b2aff1a477d7de03a9e1ecd','2653976a7800ade91e7e4cdd604b2e944492f120cf8674f70743ff0c948b9d63');
INSERT INTO audit VALUES(89,1798201184827,'','exported','ann','{"rows":"3"}','2bae9d7a5f5156eefe60a251d31f87d9','5eb8d8ffeed8ca0fa7f5aa248b91a2990bcd4cf960f23dec0cf2b4d22a531539','267597e938e6f155a33a247f6d80ef044bd146e00ac8844b3037e596b134fbcd');
INSERT INTO audit VALUES(90,1798201184831,'','account_added','root','{"account":"ann","mailboxes":"support@shop.test"}','4ff4928abfea6f8f11af8fe4b656fc50','647a984371e3927aac5451b52cf99095673835856e694ddf3738543798c3a972','b6beefff348f335795df304b543d66f31c30520c9539a25778b63a51fb5e259a');
INSERT INTO audit VALUES(91,1798201184838,'','logged_in','ann (web)','{"client":"127.0.0.1"}','76cafeb2bfc245c38278ec44047057bf','53386e819b678495d1ce4f4500291749016f2873acfc64a2f88721ecb67d9b55','f69654ee8d0b5c6a74494c90c475810a39a265af975e39fb77513e3a1ea5bc3e');
INSERT INTO audit VALUES(92,1798201184842,'aafde0800324a7fd','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sending@example.org","sha256":"3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb"}','e40b06e5468249f44e935f618e225218','f25f08efd85bee570b6fdda232ef2386f614867afb5b633c963c1e22705106a2','06b2f026bc4b6d3cb7f8c6078d4f4df05a016f7038c9603ac0810288a345a097');
INSERT INTO audit VALUES(93,1798201184848,'aafde0800324a7fd','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','cc5908985cf6fbd94a3b79ca4b86d5a7','e65f7606e995f62a6bb4dd068e323a4128b56777edf2044ed3a321bd9315728a','f0c4a2f17ec00ee5b0c4a4b508cedc290975dce4b965bcbdc621327084d484f6');
INSERT INTO audit VALUES(94,1798201184856,'aafde0800324a7fd','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','35b6ec8ac3b2127040bd960996539772','b67b80eb96751ae9c595082ce45293bdc47b1dd79efc03bb388f336e9e5158fe','75f04ae5e1695d230fe29a6d321c5e430a67c473e1e4073a36e8cb001071e45d');
INSERT INTO audit VALUES(95,1798201184858,'aafde0800324a7fd','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}','9377e769a03e4631f77cfdb65bb54709','4f64e5ccca2ec538a83d9e585f279c939a69106ff465c2e14f57393b670de8a6','6475d06c2dd1d6e6a196145a794d5eada333b23223b16db58b2feeaa7381860c');
INSERT INTO audit VALUES(96,1798201184863,'aafde0800324a7fd','sending','mailcell','{"attempt":"1"}','cefb1727f59722a49279b31a1fd563bb','f74078b4b5013f3a0c9bf2ee3e2a081e151cdf81144d9d62562145fa562c1064','7e1b2e892388f1e9427cf86693658c318c8e4c74c7c429575653db1bf4258cc9');
INSERT INTO audit VALUES(97,1798201184869,'88c212afd504cf46','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"deferred@example.org","sha256":"5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644"}','7504f79f0dfd1111895284efe6d2bb52','53a28d923fe444f594fc07e2c86161b92de4fd25fbb9d91ab62256755d879f75','96d1c73db83995b34c34cd7baaa8e33c2a337afce817b8486f1ec41cee556492');
INSERT INTO audit VALUES(98,1798201184879,'88c212afd504cf46','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','927e23bd0aa1f381f268cd4242b24fef','a4ec8582606d5dcac35f95f5008c2e5916d5acfe9ae58c6fc8e9d5dbf7079039','7807fe2576be54392c73ec7afe083735ffa89ac6dc1716af245456180ade3c18');
INSERT INTO audit VALUES(99,1798201184883,'88c212afd504cf46','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','f12985f688ec3d03f5cb343f20a06c1c','f9d53525c52160a8abcd532bee863f09ae34b5a2dd62586a431d03a6d1c095eb','0dcb6a7c0768db879fe999c9c0268950fe5b373710ed6c916d1966175c874c79');
INSERT INTO audit VALUES(100,1798201184885,'88c212afd504cf46','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}','3e9596e41c5997f6c9a0f95457094737','fe32659614cc0cb8eb543d2f7e36b90c442b7c363e078b7c6c5d11f171c8be02','a5cbeed54e9056656a588176f5377da345759bdc8050ec7b87f8c12f52cb0412');
INSERT INTO audit VALUES(101,1798201184892,'88c212afd504cf46','sending','mailcell','{"attempt":"1"}','a3fcd43afe3f27477fad79de0568d51e','6ee52448cdc5c2004a40cc464704347096c9527ed226cfa409902279fba0e508','f37af0fc17203a0400250cb8800bf78ab75e988c80930eedd8c3e7e2f60b91e3');
INSERT INTO audit VALUES(102,1798201184904,'88c212afd504cf46','send_deferred','mailcell','{"detail":"said the server","message_id":"<mailcell.f5b64493251dea8f58e5ccc5dfc1ca84@shop.test>","to":"deferred@example.org"}','e4d4ef33e61ee53715ff90d848fd7ea9','2a17067d42406b834166d3c685b367b0c2b0646984f8bef0c5154ceb93c19c55','fcdf922a74614d26157da18ce21fcd91119e0e455f65f039bbabca25cd3fd895');
INSERT INTO audit VALUES(103,1798201184906,'79024bb5252935a8','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a"}','d213789c436e4ea1ee854546fd32a5dd','07d0b388369bc160be6306637d1266d7cc6c21f53db7467149e03faf51b72065','683feba59760d48871723fded42bd1e78b96ca24ad1f729838d4db7ec4bbd2fc');
INSERT INTO audit VALUES(104,1798201184916,'79024bb5252935a8','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','23f093c9475a983bb3ce8fd85d0d8f5b','882aa8a4e9590da9207e0528ab44f1b4811b924c54c48da729ae4bcb10c890f6','81330f48ebd455499fd06c2e440dbb2b16acd7094f40f2f12f5f309198a2bf9e');
INSERT INTO audit VALUES(105,1798201184918,'79024bb5252935a8','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','262317e991a3504340d583efb3e68b7a','81171f0ef52b94b7e0e69882c45eeebb926ec6846fe7b9966b0a6c3973f58533','dda4405e37843391393f513e0ce6e80fc6b056ee25e6497812b9ec27660db440');
INSERT INTO audit VALUES(106,1798201184921,'79024bb5252935a8','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','22ebe890cd178400328c9e34652862b2','f01c34de17bbcb1ae6f8585151b7232683d74912eb2413dddde977f36343bc32','fb80d4c54e2f085ecd16480b521ac31ecf29847ff85976a6b9102d0b12680db1');
INSERT INTO audit VALUES(107,1798201184931,'c4a73a508bc06764','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"to@example.org","sha256":"13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c"}','58cdeae3323745a82979442ffe9844ed','7dddec2e2b9e864d5394202378cec917777f3b28965639989311a4cf2f017f61','e3402933b7c478f6992e01b11a56e109a3719bc9b05bf3a0b07c1c18d71c2bff');
INSERT INTO audit VALUES(108,1798201184944,'c4a73a508bc06764','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1db07f10345cbecbe25ba91a1f6f4b6e','8c36dab9d3f532f8b2be1f82ff4bc53e53fc06ffd74814b9d36f0a6c391bcd13','a59578d68696ac739655660a14a64a7e36c11ada98965f27effea0538ceed547');
INSERT INTO audit VALUES(109,1798201184946,'c4a73a508bc06764','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','e15f5b5383ef154c1038ec27cf8d1efe','26ecc2d435355d3569f42122ca1608dd75e698e1053ebb2e6374f4b9ea4a8d77','3cc4898455247031e6da394b566e3db907e35d807cb0c538d266b83b688ea94d');
INSERT INTO audit VALUES(110,1798201184954,'04e2327a0107c8c4','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triaging@example.org","sha256":"108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2"}','9348551e5d68ccb8876b5340955155ef','5666dcf87f95bc9f2fdf4f4aacae38203e410a01a528f9096c860e356c3cc6a7','bf631495aa6f04be9dd7c7c7a0f464b7ee96e15f91054db530a9accb598d23a6');
INSERT INTO audit VALUES(111,1798201184964,'c4a73a508bc06764','redraft_asked','ann','{"hint":"shorter"}','aa739d6fa4af1e984662e7108d15fa9e','7a05c24a10653ce65160ca2a1c39dc207977ded287ec81bfdf3f381f6aafaa81','33ad5cd9f0ef5d228fa144dc02555f243ba2622bd1c6ab8eb822469d703d9665');
INSERT INTO audit VALUES(112,1798201184967,'82ef5c2a7cd36160','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','28a2883b1bc2f5752c5cb4a1fc222b17','7a033f9ed3fb380d23cedc261990a2f841a8145875a49dcadd9f5c3449155d83','d026a351c277b193ca0d2004af37c712c250f1b20292d49057a8290ed6063e2d');
INSERT INTO audit VALUES(113,1798201184967,'82ef5c2a7cd36160','redelivered','mailcell','{"queue_id":"4A1B2C"}','e3b33e630a5f02d4166986af046c1304','2926a730daba6ee0667eef26178e2be8930cf2355148ba981d9e33652858784c','f0235fbca4736233b34e51cf918250a409ff0f4f53437de6e3b59a3d7c0da343');
INSERT INTO audit VALUES(114,1798201184968,'07723d2fe1ca63fa','spooled','mailcell','{"mailbox":"invoices@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','0733a6cfecba451dd166c3a93d5ad43b','9563247df85c40d391fcbbc71ca8bdff80150e2410a7a8968c26821779adeac2','0779a2f366ff920f51e07bb3fb609826e0fce0bd20d455eb0a18bfbde0679d43');
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;
INSERT INTO excerpts VALUES('41f20ab8300daac3','Where is it?');
INSERT INTO excerpts VALUES('ba365751c72c82fb','Hello');
INSERT INTO excerpts VALUES('22b6aa9ddecc5fcc','Hello');
INSERT INTO excerpts VALUES('4bce041aa152f637','Hello');
INSERT INTO excerpts VALUES('c49510ef01bad7ea','Hello');
INSERT INTO excerpts VALUES('aa876a89491d6894','Hello');
INSERT INTO excerpts VALUES('8da2121846d89b50','Hello');
INSERT INTO excerpts VALUES('789b8d9a8ead4003','Hello');
INSERT INTO excerpts VALUES('bd04601a91b59568','Hello');
INSERT INTO excerpts VALUES('98195c9d11cbb13c','Hello');
INSERT INTO excerpts VALUES('b3e75ece13026f69','Hello');
INSERT INTO excerpts VALUES('98cf272383deb20f','Hello');
INSERT INTO excerpts VALUES('7c4af59b7dd94efe','Hello');
INSERT INTO excerpts VALUES('6b1d78898c333ede','Hello');
INSERT INTO excerpts VALUES('3eae3e612a257004','Hello');
INSERT INTO excerpts VALUES('113fda7dc5f579ef','Hello');
INSERT INTO excerpts VALUES('c073614d1496bbb8','Hello');
INSERT INTO excerpts VALUES('aafde0800324a7fd','Hello');
INSERT INTO excerpts VALUES('88c212afd504cf46','Hello');
INSERT INTO excerpts VALUES('79024bb5252935a8','Hello');
INSERT INTO excerpts VALUES('c4a73a508bc06764','Hello');
CREATE TABLE corrections (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  category TEXT NOT NULL,
  actor TEXT NOT NULL,
  corrected_at INTEGER NOT NULL
) STRICT;
INSERT INTO corrections VALUES('98cf272383deb20f','invoice','bob',1798201184704);
CREATE TABLE model_usage (
  day INTEGER PRIMARY KEY,  -- since 1970, in UTC
  tokens INTEGER NOT NULL
) STRICT;
INSERT INTO model_usage VALUES(20812,1234);
CREATE TABLE counters (
  name TEXT NOT NULL PRIMARY KEY,
  value INTEGER NOT NULL
) STRICT;
INSERT INTO counters VALUES('past_answers',5);
INSERT INTO counters VALUES('audit',114);
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','search','search',0,'CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = ''unicode61 remove_diacritics 2'')');
CREATE TABLE IF NOT EXISTS 'search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO search_data VALUES(1,X'16820a');
INSERT INTO search_data VALUES(10,X'0000000002071600071101010101010201010301010401010501010601010000');
INSERT INTO search_data VALUES(137438953473,X'000000470430646f6511020501076578616d706c6511040705010568656c6c6f11020c01026a6f11020301016f1102040202726711040805010872656f70656e6564110602060504080d0a070608');
INSERT INTO search_data VALUES(274877906945,X'0000004b0430646f651202060205726166747312020301076578616d706c6512040805010568656c6c6f12020d0102696e120602070501026a6f12020401016f120205020272671204090504080a0d0a090706');
INSERT INTO search_data VALUES(412316860417,X'000000460430646f6513020501076578616d706c6513040705010568656c6c6f13020c01026a6f13020301016f1302040202726713040805010773656e64696e67130602060504080d0a070608');
INSERT INTO search_data VALUES(549755813889,X'0000004609306465666572726564140602060502026f6514020501076578616d706c6514040705010568656c6c6f14020c01026a6f14020301016f1402040202726714040805040f070d0a0706');
INSERT INTO search_data VALUES(687194767361,X'000000470930617070726f76656415060206050103646f6515020501076578616d706c6515040705010568656c6c6f15020c01026a6f15020301016f1502040202726715040805040f080d0a0706');
INSERT INTO search_data VALUES(824633720833,X'0000004d0430646f6516020601076578616d706c6516040805010568656c6c6f16020d01026a6f16020401016f16020502027267160409050107726564726166741602030102746f160602070504080d0a0706080c');
INSERT INTO search_data VALUES(2336462209025,X'000002c90330303001021c03023434010219020331333001021b020335333201021a01043337303401021801016101021002056e737765720e020302077070726f76656403060208050c02030106636c6f736564100602060502086f6e6669726d65640c060206050307727265637465640d0602060501046465383901021702026f6501020501020501020701020501020501020501020501020601020501020601020601020501020501020601020601020501066564697465640206020605010204020678616d706c650104070501040705010409050104070501040705010407050104070501040805010407050104080501040805010407050104070501040805010408050104070501066661696c6564080203010468616c660f060207050204656c6c6f02020c01020e01020c01020c01020c01020c02020c01020d01020d01020c01020c01020d01020d01020c0102697301020d02017401020e01026a6f01020301020301020501020301020301020301020301020401020301020401020401020301020301020401020401020301016f01020401020401020601020401020401020401020401020501020401020501020501020401020401020501020501020402026c640e0602070502027267010408050104080501040a05010408050104080501040805010408050104090501040805010409050104090501040805010408050104090501040905010408050103706179010215020264660102130206656e64696e670106020605010772656365697074010212030466756e640a0602070501060207050702656409060206050503736564060602060503066a65637465640406020605070203010473656e7405060206050106746561706f74010214020568616e6b7301020f0302656e03020302016f0102160205726961676508060207050107756e6b6e6f776e07060206050302030105776865726501020c01037a6970010211040707080809060a110d0f0e093410480b0b3007063433094408070d0c10090a100b0b0a07060c110a');
CREATE TABLE IF NOT EXISTS 'search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO search_idx VALUES(1,X'',2);
INSERT INTO search_idx VALUES(2,X'',2);
INSERT INTO search_idx VALUES(3,X'',2);
INSERT INTO search_idx VALUES(4,X'',2);
INSERT INTO search_idx VALUES(5,X'',2);
INSERT INTO search_idx VALUES(6,X'',2);
INSERT INTO search_idx VALUES(17,X'',2);
CREATE TABLE IF NOT EXISTS 'search_content'(id INTEGER PRIMARY KEY, c0);
INSERT INTO search_content VALUES(1,replace('pending Jö O''Doe pending@example.org pending@example.org Where is it?\n> Thanks a.zip  receipt.pdf Teapot, pay to DE89 3704 0044 0532 0130 00','\n',char(10)));
INSERT INTO search_content VALUES(2,'edited Jö O''Doe edited@example.org edited@example.org Hello');
INSERT INTO search_content VALUES(3,'approved, then edited Jö O''Doe approved@example.org approved@example.org Hello');
INSERT INTO search_content VALUES(4,'rejected Jö O''Doe rejected@example.org rejected@example.org Hello');
INSERT INTO search_content VALUES(5,'sent Jö O''Doe sent@example.org sent@example.org Hello');
INSERT INTO search_content VALUES(6,'refused Jö O''Doe refused@example.org refused@example.org Hello');
INSERT INTO search_content VALUES(7,'unknown Jö O''Doe unknown@example.org unknown@example.org Hello');
INSERT INTO search_content VALUES(8,'triage failed Jö O''Doe triage@example.org triage@example.org ');
INSERT INTO search_content VALUES(9,'refunded Jö O''Doe refunded@example.org refunded@example.org Hello');
INSERT INTO search_content VALUES(10,'refund unknown Jö O''Doe refund@example.org refund@example.org Hello');
INSERT INTO search_content VALUES(11,'refund rejected Jö O''Doe refund@example.org refund@example.org Hello');
INSERT INTO search_content VALUES(12,'confirmed Jö O''Doe confirmed@example.org confirmed@example.org Hello');
INSERT INTO search_content VALUES(13,'corrected Jö O''Doe corrected@example.org corrected@example.org Hello');
INSERT INTO search_content VALUES(14,'old answer Jö O''Doe old@example.org old@example.org Hello');
INSERT INTO search_content VALUES(15,'half approved Jö O''Doe half@example.org half@example.org Hello');
INSERT INTO search_content VALUES(16,'closed Jö O''Doe closed@example.org closed@example.org Hello');
INSERT INTO search_content VALUES(17,'reopened Jö O''Doe reopened@example.org reopened@example.org Hello');
INSERT INTO search_content VALUES(18,'in Drafts Jö O''Doe in@example.org in@example.org Hello');
INSERT INTO search_content VALUES(19,'sending Jö O''Doe sending@example.org sending@example.org Hello');
INSERT INTO search_content VALUES(20,'deferred Jö O''Doe deferred@example.org deferred@example.org Hello');
INSERT INTO search_content VALUES(21,'approved Jö O''Doe approved@example.org approved@example.org Hello');
INSERT INTO search_content VALUES(22,'to redraft Jö O''Doe to@example.org to@example.org Hello');
CREATE TABLE IF NOT EXISTS 'search_docsize'(id INTEGER PRIMARY KEY, sz BLOB);
INSERT INTO search_docsize VALUES(1,X'1b');
INSERT INTO search_docsize VALUES(2,X'0b');
INSERT INTO search_docsize VALUES(3,X'0d');
INSERT INTO search_docsize VALUES(4,X'0b');
INSERT INTO search_docsize VALUES(5,X'0b');
INSERT INTO search_docsize VALUES(6,X'0b');
INSERT INTO search_docsize VALUES(7,X'0b');
INSERT INTO search_docsize VALUES(8,X'0b');
INSERT INTO search_docsize VALUES(9,X'0b');
INSERT INTO search_docsize VALUES(10,X'0c');
INSERT INTO search_docsize VALUES(11,X'0c');
INSERT INTO search_docsize VALUES(12,X'0b');
INSERT INTO search_docsize VALUES(13,X'0b');
INSERT INTO search_docsize VALUES(14,X'0c');
INSERT INTO search_docsize VALUES(15,X'0c');
INSERT INTO search_docsize VALUES(16,X'0b');
INSERT INTO search_docsize VALUES(17,X'0b');
INSERT INTO search_docsize VALUES(18,X'0c');
INSERT INTO search_docsize VALUES(19,X'0b');
INSERT INTO search_docsize VALUES(20,X'0b');
INSERT INTO search_docsize VALUES(21,X'0b');
INSERT INTO search_docsize VALUES(22,X'0c');
CREATE TABLE IF NOT EXISTS 'search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO search_config VALUES('version',4);
CREATE TABLE files (
  digest TEXT NOT NULL PRIMARY KEY,
  content BLOB NOT NULL
) STRICT;
INSERT INTO files VALUES('6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e',X'25504446ff');
CREATE TABLE reply_files (
  proposal_id TEXT NOT NULL REFERENCES proposals (id),
  name TEXT NOT NULL,
  size INTEGER NOT NULL,
  digest TEXT NOT NULL REFERENCES files (digest),
  PRIMARY KEY (proposal_id, name)
) STRICT;
INSERT INTO reply_files VALUES('8c98685f0252c7d1','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('966c56064909798e','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('34c56bb9df0a790c','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
CREATE TABLE bookmarks (
  name TEXT NOT NULL PRIMARY KEY,
  value TEXT NOT NULL
) STRICT;
INSERT INTO bookmarks VALUES('sent','7 42');
CREATE TABLE mentions (
  message_id TEXT NOT NULL REFERENCES messages (id),
  kind TEXT NOT NULL,  -- 'account' or 'invoice'
  value TEXT NOT NULL,
  sender TEXT NOT NULL,
  domain TEXT NOT NULL,
  PRIMARY KEY (message_id, kind, value)
) STRICT;
INSERT INTO mentions VALUES('41f20ab8300daac3','account','DE89370400440532013000','pending@example.org','example.org');
INSERT INTO mentions VALUES('41f20ab8300daac3','invoice','inv7','pending@example.org','example.org');
CREATE TABLE accounts (
  name TEXT NOT NULL PRIMARY KEY,
  password_hash TEXT NOT NULL,
  mailboxes TEXT NOT NULL,  -- one a line; empty for all
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO accounts VALUES('ann','not a real hash','support@shop.test',1798201184831);
CREATE TABLE sessions (
  digest TEXT NOT NULL PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts (name),
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO sessions VALUES('3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0','ann',4951801184838);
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
CREATE INDEX messages_in_queue ON messages (open, rank, seq, mailbox, state, category, verdict);
CREATE INDEX messages_by_header_id ON messages (header_id);
CREATE INDEX messages_not_stale ON messages (correspondent, mailbox) WHERE open = 1 AND newer_id = '';
CREATE INDEX proposals_by_once_key ON proposals (once_key) WHERE once_key <> '';
CREATE INDEX proposals_running ON proposals (recipient) WHERE state = 'executing';
CREATE INDEX mentions_by_domain ON mentions (domain, kind, value, sender);
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 3;
