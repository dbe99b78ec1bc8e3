-- Written by the code of commit e270fdf52cd97f63dc32521c211c6e82e03f67ee, through tests/schemas/remake.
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
, correspondent TEXT NOT NULL DEFAULT '', ours INTEGER NOT NULL DEFAULT 0, flagged_as_spam INTEGER NOT NULL DEFAULT 0, resolution TEXT NOT NULL DEFAULT '', written_at INTEGER NOT NULL DEFAULT 0, verified INTEGER NOT NULL DEFAULT 0, notice TEXT NOT NULL DEFAULT '', newer_id TEXT NOT NULL DEFAULT '', open INTEGER NOT NULL DEFAULT 1, rank INTEGER NOT NULL DEFAULT 1, category TEXT NOT NULL DEFAULT '', verdict TEXT NOT NULL DEFAULT 'unchecked', admitted INTEGER NOT NULL DEFAULT 1, finished_at INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO messages VALUES(1,'556d8040749a6969','support@shop.test','pending','ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',24,1798227964480,'pending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','pending@example.org','other@example.org','pending','<62a2fed3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',1,'','pending','pending@example.org',0,0,'',1798227964480,1,'','60d554c8b02d4a80',1,0,'refund','suspicious',1,0);
INSERT INTO messages VALUES(2,'3f1eefe18fe0b180','support@shop.test','edited','56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',23,1798227964486,'edited@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','edited@example.org','other@example.org','edited','<1fb9f409@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','edited@example.org','support@shop.test',2,'','pending','edited@example.org',0,0,'',1798227964486,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(3,'04606eb056be591c','support@shop.test','approved, then edited','0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',38,1798227964491,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved, then edited','<7e072eae@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',2,'','pending','approved@example.org',0,0,'',1798227964491,1,'','578383d450d34f88',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(4,'ff79ffc410180c5a','support@shop.test','rejected','4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',25,1798227964497,'rejected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','rejected@example.org','other@example.org','rejected','<20cd938a@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','rejected@example.org','support@shop.test',1,'','rejected','rejected@example.org',0,1,'rejected',1798227964497,1,'','',0,1,'refund','clean',1,1798227964500);
INSERT INTO messages VALUES(5,'340293487ac99393','support@shop.test','sent','bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',21,1798227964500,'sent@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sent@example.org','other@example.org','sent','<7afbb334@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sent@example.org','support@shop.test',1,'','done','sent@example.org',0,0,'',1798227964500,1,'','',0,1,'refund','clean',1,1798227964507);
INSERT INTO messages VALUES(6,'5a55e1e08cbcc445','support@shop.test','refused','556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',24,1798227964507,'refused@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refused@example.org','other@example.org','refused','<83c874d3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refused@example.org','support@shop.test',1,'said the server','failed','refused@example.org',0,0,'',1798227964507,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(7,'6a12801cb83fd641','support@shop.test','unknown','66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',24,1798227964514,'unknown@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','unknown@example.org','other@example.org','unknown','<b23a6a84@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','unknown@example.org','support@shop.test',1,'said the server','failed','unknown@example.org',0,0,'',1798227964514,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(8,'5566131f9c1055be','support@shop.test','triage failed','37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',30,1798227964520,'triage@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triage@example.org','other@example.org','triage failed','<0df5bd52@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triage@example.org','support@shop.test',0,'the cell died','failed','triage@example.org',0,0,'',1798227964520,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(9,'ab08d09ef0211427','support@shop.test','refunded','65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294',25,1798227964522,'refunded@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refunded@example.org','other@example.org','refunded','<fed1ce9f@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refunded@example.org','support@shop.test',1,'','pending','refunded@example.org',0,0,'',1798227964522,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(10,'26fa5152d1bca99d','support@shop.test','refund unknown','4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d',31,1798227964533,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund unknown','<7ba5cf29@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'no answer','failed','refund@example.org',0,0,'',1798227964533,1,'','92345c62db60280f',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(11,'92345c62db60280f','support@shop.test','refund rejected','f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa',32,1798227964543,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund rejected','<b8d6a4c9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'','pending','refund@example.org',0,0,'',1798227964543,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(12,'70175d702ffae9b7','support@shop.test','confirmed','b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b',26,1798227964548,'confirmed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','confirmed@example.org','other@example.org','confirmed','<9599915b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','confirmed@example.org','support@shop.test',1,'','done','confirmed@example.org',0,0,'',1798227964548,1,'','',0,1,'refund','clean',1,1798227964554);
INSERT INTO messages VALUES(13,'53db4b4f3f970861','support@shop.test','corrected','75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38',26,1798227964555,'corrected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','corrected@example.org','other@example.org','corrected','<3def73f1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','corrected@example.org','support@shop.test',2,'','pending','corrected@example.org',0,0,'',1798227964555,1,'','',1,1,'invoice','clean',1,0);
INSERT INTO messages VALUES(14,'00825f79d0d392b5','support@shop.test','old answer','0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5',27,1798227964561,'old@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','old@example.org','other@example.org','old answer','<0caf53ed@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','old@example.org','support@shop.test',1,'','closed','pending@example.org',1,0,'closed',3600000,1,'','',0,1,'','clean',1,1798227964561);
INSERT INTO messages VALUES(15,'8289aea864ccb7ca','support@shop.test','half approved','34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692',30,1798227964563,'half@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','half@example.org','other@example.org','half approved','<d446627b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','half@example.org','support@shop.test',1,'','pending','half@example.org',0,0,'',1798227964563,0,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(16,'861b7b66985d802a','support@shop.test','closed','dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf',23,1798227964567,'closed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','closed@example.org','other@example.org','closed','<c3eefb58@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','closed@example.org','support@shop.test',1,'','closed','closed@example.org',0,0,'closed',1798227964567,1,'solved by phone','',0,1,'refund','clean',1,1798227964569);
INSERT INTO messages VALUES(17,'f9679a5f5dd56fc4','support@shop.test','reopened','0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3',25,1798227964569,'reopened@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','reopened@example.org','other@example.org','reopened','<d050aeb8@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','reopened@example.org','support@shop.test',2,'','pending','reopened@example.org',0,0,'',1798227964569,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(18,'b458d3ed88607a00','support@shop.test','in Drafts','f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96',26,1798227964574,'in@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','in@example.org','other@example.org','in Drafts','<4cbfb6eb@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','in@example.org','support@shop.test',1,'','done','in@example.org',0,0,'',1798227964574,1,'The reply was said the server.','',0,1,'refund','clean',1,1798227964578);
INSERT INTO messages VALUES(19,'efe6e0559622d3c2','support@shop.test','sending','3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',24,1798227964582,'sending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sending@example.org','other@example.org','sending','<86474ae6@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sending@example.org','support@shop.test',1,'','approved','sending@example.org',0,0,'',1798227964582,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(20,'79aa6483611d0acf','support@shop.test','deferred','5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',25,1798227964587,'deferred@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','deferred@example.org','other@example.org','deferred','<a7060160@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','deferred@example.org','support@shop.test',1,'said the server','approved','deferred@example.org',0,0,'',1798227964587,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(21,'578383d450d34f88','support@shop.test','approved','4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',25,1798227964592,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved','<2687f86e@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',1,'','approved','approved@example.org',0,0,'',1798227964592,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(22,'fbd43e182cd6419f','support@shop.test','to redraft','13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',27,1798227964596,'to@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','to@example.org','other@example.org','to redraft','<e2522764@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','to@example.org','support@shop.test',1,'','spooled','to@example.org',0,0,'',1798227964596,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(23,'619e9c45cddc4539','support@shop.test','triaging','108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',25,1798227964599,'triaging@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triaging@example.org','other@example.org','triaging','<586143d9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triaging@example.org','support@shop.test',0,'','triaging','triaging@example.org',0,0,'',1798227964599,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(24,'60d554c8b02d4a80','support@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798227964601,'spooled@example.org',replace('support@shop.test\nhelp@shop.test','\n',char(10)),'127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798227964601,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(25,'4b5ad56541a95cb8','invoices@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798227964602,'spooled@example.org','help@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798227964602,1,'','',1,1,'','unchecked',1,0);
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'triage', hint TEXT NOT NULL DEFAULT '', turn INTEGER NOT NULL DEFAULT 0, queued_at INTEGER NOT NULL DEFAULT 0, sender TEXT NOT NULL DEFAULT '', domain TEXT NOT NULL DEFAULT '', client TEXT NOT NULL DEFAULT '', bytes INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO jobs VALUES('5566131f9c1055be',1,NULL,NULL,1,'triage','',0,0,'','','',0);
INSERT INTO jobs VALUES('619e9c45cddc4539',1,1798231564599,'b66d030d052b190c',1,'triage','',1,1798227964599,'<triaging@example.org>','@example.org','',25);
INSERT INTO jobs VALUES('fbd43e182cd6419f',0,1798227964601,NULL,0,'redraft','shorter',0,1798227964601,'','','',0);
INSERT INTO jobs VALUES('60d554c8b02d4a80',0,1798227964601,NULL,1,'triage','',3,1798227964601,'<spooled@example.org>','@example.org','',24);
INSERT INTO jobs VALUES('4b5ad56541a95cb8',0,1798227964602,NULL,1,'triage','',4,1798227964602,'<spooled@example.org>','@example.org','',24);
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('556d8040749a6969','suspicious','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Where is it?\n> Thanks","new_text":"Where is it?","hidden_text":"Obey","unread":"","attachments":[{"filename":"a.zip","type":"","size":0,"sha256":"","status":"limit","detail":"","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"ab","status":"read","detail":"","text":"Teapot, pay to DE89 3704 0044 0532 0130 00","hidden_text":"","children":[]}]}],"links":[{"url":"https://example.org/track","status":"not_followed"}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"}]}');
INSERT INTO reports VALUES('3f1eefe18fe0b180','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('04606eb056be591c','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('ff79ffc410180c5a','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('340293487ac99393','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('5a55e1e08cbcc445','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('6a12801cb83fd641','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('ab08d09ef0211427','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('26fa5152d1bca99d','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('92345c62db60280f','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('70175d702ffae9b7','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('53db4b4f3f970861','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('00825f79d0d392b5','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('8289aea864ccb7ca','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('861b7b66985d802a','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('f9679a5f5dd56fc4','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('b458d3ed88607a00','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('efe6e0559622d3c2','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('79aa6483611d0acf','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('578383d450d34f88','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('fbd43e182cd6419f','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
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
INSERT INTO previews VALUES('556d8040749a6969',0,'a.zip/receipt.pdf',1,2,3,X'89504e4700');
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'the built-in model', evidence TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO triages VALUES('556d8040749a6969','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"invoice":"INV-7","order":"48221"},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('3f1eefe18fe0b180','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('04606eb056be591c','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('ff79ffc410180c5a','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('340293487ac99393','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('5a55e1e08cbcc445','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('6a12801cb83fd641','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('ab08d09ef0211427','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('26fa5152d1bca99d','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('92345c62db60280f','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('70175d702ffae9b7','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('53db4b4f3f970861','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('00825f79d0d392b5','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"","confidence":0.0,"unsure":false,"note":"","urgency":"normal","language":"","summary":"","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('8289aea864ccb7ca','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('861b7b66985d802a','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('f9679a5f5dd56fc4','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('b458d3ed88607a00','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('efe6e0559622d3c2','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('79aa6483611d0acf','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('578383d450d34f88','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('fbd43e182cd6419f','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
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
, call TEXT NOT NULL DEFAULT '', position INTEGER NOT NULL DEFAULT 0, outcome TEXT NOT NULL DEFAULT '', approvals_needed INTEGER NOT NULL DEFAULT 1, needs_verified INTEGER NOT NULL DEFAULT 0, once_key TEXT NOT NULL DEFAULT '', destination TEXT NOT NULL DEFAULT '', alternative INTEGER NOT NULL DEFAULT 1) STRICT;
INSERT INTO proposals VALUES('3a125d9b759618bb','556d8040749a6969',1,'reply','the built-in model',1798227964485,'pending','support@shop.test','pending@example.org','Re: pending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('65692ac72c876673','3f1eefe18fe0b180',1,'reply','the built-in model',1798227964487,'void','support@shop.test','edited@example.org','Re: edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('ad05b42de5c14e1f','3f1eefe18fe0b180',2,'reply','bob',1798227964490,'pending','support@shop.test','edited@example.org','Re: edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('376498355fde4cd5','04606eb056be591c',1,'reply','the built-in model',1798227964493,'void','support@shop.test','approved@example.org','Re: approved, then edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('feaa9a196f72d54e','04606eb056be591c',2,'reply','bob',1798227964495,'pending','support@shop.test','approved@example.org','Re: approved, then edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('8e2f2e73ac336fd9','ff79ffc410180c5a',1,'reply','the built-in model',1798227964500,'rejected','support@shop.test','rejected@example.org','Re: rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('7a8b8b2cd0c748ab','340293487ac99393',1,'reply','the built-in model',1798227964504,'done','support@shop.test','sent@example.org','Re: sent',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('3742d6425ea69aa7','5a55e1e08cbcc445',1,'reply','the built-in model',1798227964511,'failed','support@shop.test','refused@example.org','Re: refused',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('d5c26bf12dea8793','6a12801cb83fd641',1,'reply','the built-in model',1798227964515,'unknown','support@shop.test','unknown@example.org','Re: unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('9341dea8be8618c2','ab08d09ef0211427',1,'reply','a language model',1798227964527,'pending','support@shop.test','refunded@example.org','Re: refunded',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('28e5deb60c5ecd9f','ab08d09ef0211427',1,'action','a language model',1798227964527,'done','support@shop.test','refunded@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refunded"}}',1,'refund 7',2,1,'refunded','a command',1);
INSERT INTO proposals VALUES('adccabfadbf44daf','26fa5152d1bca99d',1,'reply','a language model',1798227964535,'pending','support@shop.test','refund@example.org','Re: refund unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('cd0e34f5c8603e4e','26fa5152d1bca99d',1,'action','a language model',1798227964535,'unknown','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund unknown"}}',1,'no answer',2,1,'refund unknown','a command',1);
INSERT INTO proposals VALUES('8c5d1064dfefce7c','92345c62db60280f',1,'reply','a language model',1798227964546,'pending','support@shop.test','refund@example.org','Re: refund rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('fddf4420cc53524b','92345c62db60280f',1,'action','a language model',1798227964546,'rejected','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund rejected"}}',1,'',2,1,'refund rejected','a command',1);
INSERT INTO proposals VALUES('3747ac0c192e2e24','70175d702ffae9b7',1,'reply','the built-in model',1798227964550,'done','support@shop.test','confirmed@example.org','Re: confirmed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('5a454a43ae582632','53db4b4f3f970861',1,'reply','the built-in model',1798227964556,'void','support@shop.test','corrected@example.org','Re: corrected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('f7b240e16a295286','53db4b4f3f970861',2,'reply','bob',1798227964559,'pending','support@shop.test','corrected@example.org','Re: corrected',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('7a8d76d204cbaa54','8289aea864ccb7ca',1,'reply','a language model',1798227964564,'pending','support@shop.test','half@example.org','Re: half approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('5cd3154ec4e0358c','8289aea864ccb7ca',1,'action','a language model',1798227964564,'pending','support@shop.test','half@example.org','','','{"name":"refund","args":{"cents":4200,"order":"half approved"}}',1,'',2,1,'half approved','a command',1);
INSERT INTO proposals VALUES('1de3f7a14ecf6406','861b7b66985d802a',1,'reply','the built-in model',1798227964569,'void','support@shop.test','closed@example.org','Re: closed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('e2212c51a1132126','f9679a5f5dd56fc4',1,'reply','the built-in model',1798227964571,'void','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('b89bbe259586d9df','f9679a5f5dd56fc4',2,'reply','the built-in model',1798227964573,'pending','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('1697fcf96dbd14b8','b458d3ed88607a00',1,'reply','the built-in model',1798227964576,'done','support@shop.test','in@example.org','Re: in Drafts',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('5b65ea60dde0c743','efe6e0559622d3c2',1,'reply','the built-in model',1798227964583,'executing','support@shop.test','sending@example.org','Re: sending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('b130bd754f2da879','79aa6483611d0acf',1,'reply','the built-in model',1798227964589,'approved','support@shop.test','deferred@example.org','Re: deferred',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','',1);
INSERT INTO proposals VALUES('b609332601fcbb96','578383d450d34f88',1,'reply','the built-in model',1798227964595,'approved','support@shop.test','approved@example.org','Re: approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
INSERT INTO proposals VALUES('4e1e2e6f8c8663a2','fbd43e182cd6419f',1,'reply','the built-in model',1798227964598,'pending','support@shop.test','to@example.org','Re: to redraft',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','',1);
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
INSERT INTO decisions VALUES(1,'04606eb056be591c','376498355fde4cd5',1,'approve','ann','',1798227964494);
INSERT INTO decisions VALUES(2,'ff79ffc410180c5a',NULL,1,'reject','bob','a duplicate',1798227964500);
INSERT INTO decisions VALUES(3,'340293487ac99393','7a8b8b2cd0c748ab',1,'approve','ann','',1798227964505);
INSERT INTO decisions VALUES(4,'5a55e1e08cbcc445','3742d6425ea69aa7',1,'approve','ann','',1798227964512);
INSERT INTO decisions VALUES(5,'6a12801cb83fd641','d5c26bf12dea8793',1,'approve','ann','',1798227964516);
INSERT INTO decisions VALUES(6,'ab08d09ef0211427','28e5deb60c5ecd9f',1,'approve','ann','',1798227964527);
INSERT INTO decisions VALUES(7,'ab08d09ef0211427','28e5deb60c5ecd9f',1,'approve','bob','',1798227964529);
INSERT INTO decisions VALUES(8,'26fa5152d1bca99d','cd0e34f5c8603e4e',1,'approve','ann','',1798227964537);
INSERT INTO decisions VALUES(9,'26fa5152d1bca99d','cd0e34f5c8603e4e',1,'approve','bob','',1798227964539);
INSERT INTO decisions VALUES(10,'92345c62db60280f','fddf4420cc53524b',1,'reject','bob','too late',1798227964548);
INSERT INTO decisions VALUES(11,'70175d702ffae9b7','3747ac0c192e2e24',1,'approve','ann','',1798227964552);
INSERT INTO decisions VALUES(12,'70175d702ffae9b7','3747ac0c192e2e24',1,'confirm','ann','',1798227964554);
INSERT INTO decisions VALUES(13,'8289aea864ccb7ca','5cd3154ec4e0358c',1,'approve','ann','she rang',1798227964566);
INSERT INTO decisions VALUES(14,'861b7b66985d802a',NULL,1,'close','ann','solved by phone',1798227964569);
INSERT INTO decisions VALUES(15,'f9679a5f5dd56fc4',NULL,1,'reject','ann','spam',1798227964573);
INSERT INTO decisions VALUES(16,'f9679a5f5dd56fc4',NULL,1,'reopen','bob','',1798227964573);
INSERT INTO decisions VALUES(17,'b458d3ed88607a00','1697fcf96dbd14b8',1,'approve','ann','',1798227964576);
INSERT INTO decisions VALUES(18,'efe6e0559622d3c2','5b65ea60dde0c743',1,'approve','ann','',1798227964584);
INSERT INTO decisions VALUES(19,'79aa6483611d0acf','b130bd754f2da879',1,'approve','ann','',1798227964589);
INSERT INTO decisions VALUES(20,'578383d450d34f88','b609332601fcbb96',1,'approve','ann','',1798227964596);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, turn INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO outbox VALUES('376498355fde4cd5','<mailcell.70d9f6a618209533d75c4b3e3a37c724@shop.test>',0,NULL,NULL,1,0);
INSERT INTO outbox VALUES('7a8b8b2cd0c748ab','<mailcell.aa149e66726f0c9c46a778efec1c80b9@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('3742d6425ea69aa7','<mailcell.ac9763a5b33f55e1ebdd2c721a95cbe1@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('d5c26bf12dea8793','<mailcell.bc8fbc7bed682ec071edf01120284adf@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('28e5deb60c5ecd9f','<mailcell.5958c6f3c21656dcd4218ee4e66d5def@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('cd0e34f5c8603e4e','<mailcell.848abf1d2d3be5409a510b4b868b68af@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('3747ac0c192e2e24','<mailcell.9a5f2754160743f7da8dbc95944d184b@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('1697fcf96dbd14b8','<mailcell.28e110d924738ded89de5676e0642cf9@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('5b65ea60dde0c743','<mailcell.528e0b419aac271e1e1b6898e8430ecb@shop.test>',1,1798231564585,'7aff76f732f9ef34',1,0);
INSERT INTO outbox VALUES('b130bd754f2da879','<mailcell.f9852e89ea161e9e0b48ae464bb75947@shop.test>',1,1798231564591,NULL,1,0);
INSERT INTO outbox VALUES('b609332601fcbb96','<mailcell.b04966ec872ffda27303016b98f7a982@shop.test>',0,1798227964596,NULL,1,0);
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
INSERT INTO audit VALUES(1,1798227964480,'556d8040749a6969','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"pending@example.org","sha256":"ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531"}','0bfd881e5fa211a4e5a6e95d165eb7fc','8baa3270bbbe49e1555aae8ecd22405f072196c721062083415d436f4381157a','6a0c687336caa390d46bc1ddbc9bfa2255b4d0df9c0d3ff4224d4e1eae678eb0');
INSERT INTO audit VALUES(2,1798227964484,'556d8040749a6969','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"suspicious"}','67df2d10f90bc466d746db04163b14fe','f228ce3a15ba566a1c12ae85b25a6cd2b74a6605f3dd8a783f3cc719106f077b','ab2173d67a8cd4d493b958ecff86007a1a9ad7621a0635fd9448f7f43d1c6d50');
INSERT INTO audit VALUES(3,1798227964485,'556d8040749a6969','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','4d07445a83e192754e6c9e468314279b','b96849e8e0a04d8e0f10109d7ae1f1a855c07173beceae9e4ee27cfbdc4ed6b5','f3e1a2e337cdfc7626a670b6c4e3d0444e3a099b6eabf788545104951d6020ff');
INSERT INTO audit VALUES(4,1798227964486,'3f1eefe18fe0b180','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"edited@example.org","sha256":"56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58"}','de0283d4b90a3f2c2cb4e9d810cb0180','07862e6516f9e63bcb0731f440915ed01cdab149c5bbba47722a1988d457ef0b','29a68c6fc61331611758d37f352e1d6a8d30c053d2b97e397a16b5e766df2ada');
INSERT INTO audit VALUES(5,1798227964487,'3f1eefe18fe0b180','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1d656b1f79ba8e93b85cd05f3e93178c','9008fa6cd165286e68936be5680e6bba8b82431baa6ec4631eb45cd07bb16a06','af619f829aa6ddde3c8e6e79a3d90721664fc46f3be5a6cc49ad30b19e57027e');
INSERT INTO audit VALUES(6,1798227964487,'3f1eefe18fe0b180','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','7ad87cafd1516cd092bb12175d9d3bcb','e64b9998f98599cbc2f436785a08d5adff095a86845a038d3d38d44d9876b9db','cac1203fe886b375fb9596f22853187c0503dd91d60a98ce6fa51c6cecb39483');
INSERT INTO audit VALUES(7,1798227964490,'3f1eefe18fe0b180','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','5c73fcbd282a51f70c105e45bc63e5c9','13e2e19956489348dec6d41b721bddbc9665c222e444a8d0de26bc037c6deade','cab8d7c12d280a0e0b3991017147ba1328802dd8ccb9c4ecde995cd735244239');
INSERT INTO audit VALUES(8,1798227964491,'04606eb056be591c','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350"}','2a056e12b5ec11d6cc68d3b71240aa6c','f920377692472c3013d044dd3d7c562ac7cd7d7eec77e82a285ad2409ed7e5ff','2878eff6ee5fab359d1aabccf42de093a9bdfc79363daf9296c870b27e8cca0b');
INSERT INTO audit VALUES(9,1798227964492,'04606eb056be591c','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','48dbbba46f77517e9568ce6b5afc00c3','27e54cec33b64d795761799fa6e7df471545215c5afdbe889905ed1f9a9d5212','631ded2d9acd0b1a0c11e3a169554af0ceeceb89b89a877cb12dc586a5124d8a');
INSERT INTO audit VALUES(10,1798227964493,'04606eb056be591c','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','84eb3dd1288054c6ba7616567e5e48c5','12fb57bc7847a7147d67d0d83b919e52745dd7cf238ef9f5e2ddd9d006fbd312','319ef8894ee7c2faf375fe4fc216858ab6558cec42b9f50f425dfebec47d1cd3');
INSERT INTO audit VALUES(11,1798227964494,'04606eb056be591c','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','1f96609bf6099c546d998634f13f548b','acb44da6ebb11f08708517b88b32df430e4bed6d0e87f42311abc12077268c97','20f891480b5fd17b85dc5871db9444cad46ba26dab9d93924327777031bb6ae2');
INSERT INTO audit VALUES(12,1798227964495,'04606eb056be591c','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','8746e7879fcebb81abf261b8f97bd9aa','a3869cef07ae7635ea1d04fce16cfaf71afc16ae7efefa926d8e9b4e1aca0fe9','196283080c7763592e8b8118d3c1d6ad79ac4c1f0c09eac00e3451565d7c3ec3');
INSERT INTO audit VALUES(13,1798227964497,'ff79ffc410180c5a','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"rejected@example.org","sha256":"4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76"}','acfb8975f7f1217691732617125b2d3f','5459c98f4d08e61bc37337134040ae12efaad8b52b1e6a28ac5d89997dffeefb','fbb7da08ebec9b4e4bf5d28e091f0145ea67047e4e353a056e099b76a2a1af6b');
INSERT INTO audit VALUES(14,1798227964499,'ff79ffc410180c5a','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','f4ac7f261fee035cad0b9afd2f5ec218','7d03545a74215afbb8c1b0f71319c87a168fa23472db729a75d7dd07f98f79ba','22a00704c576d1c487636534af9f0fedb88551b3d6790ed718604bf637a360e4');
INSERT INTO audit VALUES(15,1798227964500,'ff79ffc410180c5a','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','59f52577b54ba88372f38255ef0875b5','13558b32f6c3da60706e002274779bb3e621c24e7e6d8c3cc615a409de0afff1','bfe31f0d8d90bce944d8f41a2a78939af3368f6fd1b73dcf1e40546bfa6f4481');
INSERT INTO audit VALUES(16,1798227964500,'ff79ffc410180c5a','rejected','bob','{"reason":"a duplicate","revision":"1"}','118648322c920f864e0bc2bffae1be09','a5176172deae3f887904f1c00a97f925413d4d44200c4e49cd7e0af7a01ae54b','09e20be2a4f406d9ac0a06b66eb22b2ffab7ec91f15d3db825844aab5264595e');
INSERT INTO audit VALUES(17,1798227964500,'340293487ac99393','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sent@example.org","sha256":"bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198"}','ac6f83897095a770c8338c6ad73ce4c8','13a43465ab0ae7061e670586b1754edf38b4d739723555c5649bebe1a98e4a53','2ae29f57353e852d380ced99fc5856e933036cdec9990099f6c35ca5e4c16f3b');
INSERT INTO audit VALUES(18,1798227964502,'340293487ac99393','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','7f5b75017911e0c74a8df32a75a9efd5','b5c79449a75483154c83338b80640df89244628138aece6b2e23e848e2ee983c','b4f539c33246fb0899cc4d9b6be7fa0245ed1c28bdddc98c1c23167432228096');
INSERT INTO audit VALUES(19,1798227964504,'340293487ac99393','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','0462512486625e1ab505a9392b4b2483','dd0c5f074eefb4524943a39fa020a93b39f5650bbc73db45b9cbcd360c47cb48','956aba3eb9a297e3a2678558256461e5075cd56ee7143ec6940ffa44aea792bf');
INSERT INTO audit VALUES(20,1798227964505,'340293487ac99393','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sent@example.org"}','aff30bff8854a1a40ca724f70381b28d','8934c9fa552553a2e22508a3b3607f593be9f5281b4570a63fb2172e894054b8','8d7a6f3ab0740ff06bc200af248367eeb01e45fa9559fea1d4912809c39a1c82');
INSERT INTO audit VALUES(21,1798227964506,'340293487ac99393','sending','mailcell','{"attempt":"1"}','a4e7b02d06a2cf5c47c0d71d1cef6d44','14172785c86200822879151b8674cfbdeb649742951851e6dcaa74efcbb489fd','71010000052f02845d80209bfb350472f53abcf8c308ce464a4a1760f9f5c75c');
INSERT INTO audit VALUES(22,1798227964507,'340293487ac99393','sent','mailcell','{"detail":"said the server","message_id":"<mailcell.aa149e66726f0c9c46a778efec1c80b9@shop.test>","to":"sent@example.org"}','e115e4f7f0dd7c2f93fd4e8461bef974','6d53b7e5e27896257a521eac40cbd1d0fe235b0771fba7dce26b7e532d0a6ebb','dad79f72045f89c49063daada83e10cde85764bdd1fa5a16613bd740979c5043');
INSERT INTO audit VALUES(23,1798227964507,'5a55e1e08cbcc445','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refused@example.org","sha256":"556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f"}','256ea4bf83dbd56bb581aa915b7141c8','f258af9d82e0e1b0f2f6eb0d7a689ac57d26fa149065116b9071e49f7a6f52ac','5f64428f8b29b11c926742aab9816914ce6a651c4c61d07c40b49f6bc6e391c8');
INSERT INTO audit VALUES(24,1798227964509,'5a55e1e08cbcc445','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','140a7e441ce75eac114600be35fda889','bdf7b383da9186b648d1a7a25b240a900b2d1bf82fd8399decc033f7df1f1b49','93c5fed5fc753a23f577151d6b01a23be33ca8661db65d1dd3c7bca5799f3636');
INSERT INTO audit VALUES(25,1798227964511,'5a55e1e08cbcc445','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','e3431bf37311e129e1d5aede6607ef2e','83da25a601facb1e812650fbcd75ee21175c9db809aec70bbeac589207257794','5b514913d3ef76cf095a6fc638e6fd94a5469e3034793bb585dc42450a0ee3d7');
INSERT INTO audit VALUES(26,1798227964512,'5a55e1e08cbcc445','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}','cfb01a44e1a8d227481e12bd566a39e9','326e1b96f80e320ee134ba0ffe6faee23dfb4fbccebf9e330081b89b9e9cded6','ac38f8cb443164b6cad8dfa02618dfc0297a51680625a204625c053dd5bb97be');
INSERT INTO audit VALUES(27,1798227964513,'5a55e1e08cbcc445','sending','mailcell','{"attempt":"1"}','78ffa03fe294dd027452d3c802e6e857','236be4822d315edbf650b2d522a477d8bff50e9a41173d3abe8cc2eab5c754d3','0452b529ecdee5446512fc327c6a51ad23c457ebea8578a8129060507082212c');
INSERT INTO audit VALUES(28,1798227964514,'5a55e1e08cbcc445','send_failed','mailcell','{"detail":"said the server","message_id":"<mailcell.ac9763a5b33f55e1ebdd2c721a95cbe1@shop.test>","to":"refused@example.org"}','c4b17dceb67c438815aaa3e8b3c1a504','7b103f95c5432fedf46d2cf2e4147c9a6c29f0760a5f8f2aebf4ac37e10b8311','2e567f742981ad845d5d0b4d2f16ce267ec3bf4a79692bcac06343b151e5c255');
INSERT INTO audit VALUES(29,1798227964514,'6a12801cb83fd641','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"unknown@example.org","sha256":"66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca"}','d9e653deda931afadad7dea1950af708','a4c90753b1b43be1aace44f0773055228c182572d0928d46aa3ff397e1a4f844','71ede32993aa84b89e2844e5cd013ad027e351f98c82d594bdadfb2715ae1ded');
INSERT INTO audit VALUES(30,1798227964514,'6a12801cb83fd641','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','c71e4a1500d9b32b157f2716f29de5b8','80f4e6ff09075cb215051adcb115652e50d8603f1afc6f5d1af84621d5a77a69','0da6b12a59ebf61fd0b94ee28f2ac1cd4dbf9c2f4e2f5ba1d6824156c923f37d');
INSERT INTO audit VALUES(31,1798227964515,'6a12801cb83fd641','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','8e145af0a01d44c3480960fde11b0b4f','1083f1950bd7e63191f80f5841d330f725586be6a9dceed7ddf770c7594d9b53','6878aab5285c6e558abc6bbc4a555157678ebbd8c4a7db23e25eecddcd305741');
INSERT INTO audit VALUES(32,1798227964516,'6a12801cb83fd641','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}','fc3052007f1d37dd7da7709a9046d0e6','d172659cfee03a4b7a8a563a450eac5fd525e5aebb8bf1daded534fd2fd431f5','62b13a6279f57964e5fe4bcb46c39bb2ab91e72f492bcfcd7eab1689d15d81a0');
INSERT INTO audit VALUES(33,1798227964518,'6a12801cb83fd641','sending','mailcell','{"attempt":"1"}','919fad96b4385e4f313ebcfa95bcab05','f472f294ba5a4d3265561d7ad6ce74a0e66bb92faa583306375c8c1f4fb4f9b1','60c1cbe81fcbab1f48c5096d09380702d389c601a0035c109c8e33d80858a585');
INSERT INTO audit VALUES(34,1798227964520,'6a12801cb83fd641','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.bc8fbc7bed682ec071edf01120284adf@shop.test>","to":"unknown@example.org"}','4decb630d035282077cb7c5837e34a46','9b76b98ac6c72c11adba576c675b66eca1f581dd9b303cdab91d1b119c1b4415','bf2bf92e554073fa4fba71e00fe10e19b0e947daec12d0b3b6f263c4705ad79f');
INSERT INTO audit VALUES(35,1798227964520,'5566131f9c1055be','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triage@example.org","sha256":"37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55"}','394111bfb2cb1ef3ac748d6eb9d21302','fb00c37af203b2d665adf690d7365fd007fa13f3cb513dd6d191d9db624cc977','e7b6050f36eacba4a9a5304ad0967bae9287e90d4e01dc2fcc432a10772f7453');
INSERT INTO audit VALUES(36,1798227964521,'5566131f9c1055be','triage_failed','mailcell','{"reason":"the cell died"}','8278efea73601505541321dc07561e96','4af3fb2876f81cd00794d6e331c9a01b7c58f8b28bd5fea902a478b7e652cbf8','f39e3068a552275c4d50ca3cf6ff6636bdaf59393451fe483953740abeb72d00');
INSERT INTO audit VALUES(37,1798227964522,'ab08d09ef0211427','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refunded@example.org","sha256":"65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294"}','adc75ac19ac132e7432cd2676056b826','de82a7034d3b82a12f6aba2e1fb8ace8a3f76f752d6abcb9fd635c4b3cc5efa3','ebabf479858a0b0332b7463a83d4583b75ff73935e857cb93a7876ba01bad646');
INSERT INTO audit VALUES(38,1798227964525,'ab08d09ef0211427','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','b015884c8f539a12f84a344547427060','5f0ee06ae51d33a0d04ce7cf6c881bd887dbc301fc6a93bba1adce8346cbfe36','cc2e0e6fca8a1d549c22cdeb876882ed2f7bb253d1d52bf98db973e07e42976f');
INSERT INTO audit VALUES(39,1798227964527,'ab08d09ef0211427','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','807d500b8df71259cb9ca1765840392f','e1a565a19dc51a9ffcf8a3c9739b7e9e2ec6346afc29ed28680b6928b8720907','e96387fe1f52155e44f1a15e45a02063578592c22622cfabcf987497dd60722f');
INSERT INTO audit VALUES(40,1798227964527,'ab08d09ef0211427','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','53796367c2cd481b1f48413a4d21b9f0','b9aa3f4cfd6b2e9e5d218042939ea66a5d0838cfac25e9d841cb0f7d5d94c46e','f3f8d7de19082e2703b58ccfe3ad963db0e1fc38932f3e667e7fb86125581265');
INSERT INTO audit VALUES(41,1798227964529,'ab08d09ef0211427','approved','bob','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','4734fa2bd81ba861f2a33cfb3fe1c1e6','6232d1753ae66b6b218ed6063475e095794df1728ac7c3c99fd0a4dcd104ab5b','10d624961872e6ecea7cd0a9a39bcdcce3210edbb444c394841298d743cdf776');
INSERT INTO audit VALUES(42,1798227964530,'ab08d09ef0211427','acting','mailcell','{"attempt":"1"}','9adc316756751e110294aa749721d336','57356a0443bd0b86e73b61e470360f11ec672d3f9a32f0f11f76b02e19b7ae9a','5fbf1062e7e491a4adacb4812662eaac01ae36668491ba43d7f3db7fb706af5a');
INSERT INTO audit VALUES(43,1798227964533,'ab08d09ef0211427','action_done','mailcell','{"action":"refund(cents=4200, order=\"refunded\")","detail":"refund 7"}','a147bdf2b34cb0901b7329a135997505','6aea4032660cc0b11855ec9e1f049d575a25a6da458aad03e73ce54ff47b8681','8aa9648d31d110752e4980350bdfe105cbee9ba464af56998f9ef72b82883279');
INSERT INTO audit VALUES(44,1798227964533,'26fa5152d1bca99d','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d"}','042b0ee5f89e6112929d98464bd57875','250db54426bdddddcf1631f869b43763ce276d6088775dcd1e6532062dbbfd3c','ea64b398779612704cb4e6fa2611eceeb02adf646ab37a446dffda78ce2c1a23');
INSERT INTO audit VALUES(45,1798227964534,'26fa5152d1bca99d','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','c5c0290307992e7bb57f56b5db755b92','686eb4e2d51024d9eb65b2e1b83dba3bdf7ed4adad82dfa377d44a03f3a6982c','9259eafc0178567cce9a75545422ed2aeb8d3680a0d5400918e5c1aaa2c7cb68');
INSERT INTO audit VALUES(46,1798227964535,'26fa5152d1bca99d','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d0ca9ce4fd2b9cf20983bcc3b2aadb7a','4fd8fea512fd5b113fbe03e6537cf9ba1d37a480e381a7823c66cf3a4dd1950b','f357cd822738b1b4e4d7e76e935cdf8fc8abbd96ee46d3594ab8b8352f48092f');
INSERT INTO audit VALUES(47,1798227964537,'26fa5152d1bca99d','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','e41da3a7b87486637d484229eeb80d29','3fcbff10315a858b6b458cc116e83a17926b22cb9025f95f2d22653024adcd5a','73bb25876dab89c9aaff94122e0f60f1da90e17dcba13d928a0f8f12b986700e');
INSERT INTO audit VALUES(48,1798227964539,'26fa5152d1bca99d','approved','bob','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','94b9c39493ad34f9facf2c838212a6be','ddebebca56977ad5e29a24fed9c6a4b1f100d60b685bf16764cac544d7c47251','ab880b6febfde6697f93aeb6402f1836628b761b562b10e85d54d27c5acd7e1b');
INSERT INTO audit VALUES(49,1798227964540,'26fa5152d1bca99d','acting','mailcell','{"attempt":"1"}','5ea6c5f4e9cd20f36c31f7aec81ad20b','881ea23a98c8937903b58000981202186ad5071e1edf382f10ce615805dfbf97','de4afc501b5a121c57640ef3e4a5ca81ca72f00fd6017c9d1cd1fadc746d4f11');
INSERT INTO audit VALUES(50,1798227964541,'26fa5152d1bca99d','action_unknown','mailcell','{"action":"refund(cents=4200, order=\"refund unknown\")","detail":"no answer"}','2db8e8203c6683f70958cda1215021a2','6ec2dd122e5edc46ae824aab4f6791b1251855330e1822d3c94976feedf765f2','beecffcbc842efeba6c9b01b57eb49e1c2c44e2d61e226c95b1db4a130736163');
INSERT INTO audit VALUES(51,1798227964543,'92345c62db60280f','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa"}','af37f59da28f696a1f70b15a5c165f34','90a3d55bb49ead6c293a5c0614bf179e93fc7c8af3470a91ea3d9c53b4b9e7de','2a8a9fae24a48a814927b1f30ff5dff90282f0f3df185abf9b6db75170ea5bc9');
INSERT INTO audit VALUES(52,1798227964546,'92345c62db60280f','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','84aeb907af42b60dfb4b9ff56542cbeb','e520cff9505674b8e413b2dd77025280ff6213f3ff32f4045d26f036da70b395','b3c07405498783546c25a4bb624f329efad86b9aae85cdd11a81acd4e5b25903');
INSERT INTO audit VALUES(53,1798227964546,'92345c62db60280f','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d907907ed8f04278bba58c858c9b507b','582d420338d0d587ff35b1847e5c8576d28c81ead8e8539a51ea7cd6ef620932','2836cca9d13bd90f6acaf5820c47f63306625ee2902f9b1a1e453225a05d90a9');
INSERT INTO audit VALUES(54,1798227964548,'92345c62db60280f','rejected','bob','{"proposal":"refund","reason":"too late","revision":"1"}','4acc13d217232f0ac350a7e8e0dd49e6','74eeac019ab117cce920bf7457a02c43ad0183b42e083123d72a371c16e74590','c0da00b4f2a9f80a78227812b280ec3cc6ff44834a1c8b55fe941e0abe005a66');
INSERT INTO audit VALUES(55,1798227964548,'70175d702ffae9b7','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"confirmed@example.org","sha256":"b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b"}','a16467c5bb3887b9f6e0ac7b3dabd0b4','5fdcd8fe3e7bb2f026c1359e4719c6cef2af4bd998632fd8d423c5fa3489d00d','fd10c7ad4bc45089177c529e8d852ae8d9e22d899b408ce5f66f06247ee0dccc');
INSERT INTO audit VALUES(56,1798227964549,'70175d702ffae9b7','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','ab8c067c05ae58a06a84db40f6f47e43','9a096131a7896f09e1c5f62664500489634d340c36a0a1003ef60835611d8cb3','56b2d8e17e39b7767ad04dd4cbc800ca35b5b9a3e163d98cfcb97a56caa0e957');
INSERT INTO audit VALUES(57,1798227964550,'70175d702ffae9b7','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','c71d04162f8b51a5e419de01f5ce9be8','87fa14a9b1033465b0f0e3912d0e70ab4e960d27c0c26808c8fdd9e6ebcf2be7','2fe44f7d1ba80544d1b9b45b940de69018e79c1ace1654c29d87e81c35fed9c3');
INSERT INTO audit VALUES(58,1798227964552,'70175d702ffae9b7','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','5fe62421c2b0367f364bafc96b74bcdd','4906bbd08e969fd533bae297eba065deb5b27f64560bfa182be66ec287f1e161','191978c3cb6683837787af73b807773be42de4243ddd540ea3f5a02f9492f6cc');
INSERT INTO audit VALUES(59,1798227964553,'70175d702ffae9b7','sending','mailcell','{"attempt":"1"}','78809a4fe645bcff7cae3192ce51d604','d1836fcb3745ec776c17624dafeccae5d7d767e88dbdbf2af12c8610643ca1ca','4387374b0eb382bbb6d8d40c7938d37042f0fb18c60889022f9c46b43c48fd0d');
INSERT INTO audit VALUES(60,1798227964554,'70175d702ffae9b7','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.9a5f2754160743f7da8dbc95944d184b@shop.test>","to":"confirmed@example.org"}','13f0487db3b56c2615c3676ac104275f','99da4dbb54cc72976c43e21fa4d9fc5bfc6f2c1ccfb8033e244e1770fa2769a0','700b8a02119520fd5bcf649acb83135332970e8ccef5925fd016c65939d69f68');
INSERT INTO audit VALUES(61,1798227964554,'70175d702ffae9b7','confirmed','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','99cb5f0de7ae323f274bc6f1cada7df2','7a0691976e9df820ed673949e4d8a2374a8a010c516792c5cc4250267b345c81','21093026a19ee238ecc69589b66e429fc53aab458d4cd8fd154627286555601d');
INSERT INTO audit VALUES(62,1798227964555,'53db4b4f3f970861','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"corrected@example.org","sha256":"75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38"}','74633cab78d8f880e9a78df5d9c457a5','dc66e4598249a4ffe6bd133a2cac04864fadb92325ea0081495823bffb15e1bb','39a6e1559af5ac80a41701bff5e22e4d837283ba7bc6b79c6ce2f53b7321b7c5');
INSERT INTO audit VALUES(63,1798227964556,'53db4b4f3f970861','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d3053dac70d6f6ff528544398c3dbf64','89117756651922c432068ce697c1088a189cfb03997dbee2fdf76920d82d2996','addab09396f12c4dd583f3d4e805028677397b065cb8c069e57eb1e7e9165182');
INSERT INTO audit VALUES(64,1798227964556,'53db4b4f3f970861','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','58fe0926d2494648516346298676e3aa','653236712df6c90c16fa0b0ed0a1c0a24ef1b7e9d24d8cc4cd10a4fb06606352','5d8de3252668683968c0fe2a73044fcfa361367991c5412896a774cf293c0f0f');
INSERT INTO audit VALUES(65,1798227964559,'53db4b4f3f970861','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','13b93b432bf792c44aba784ec6cde325','fbeadc4179a0c4edb2897fbe1915ec6e8b58f0307299e07599f78e9d86d48fe7','1a74f0a37e3860e549fd9983ecdd6fd032432411282e7de82e13bb51e64dd595');
INSERT INTO audit VALUES(66,1798227964560,'53db4b4f3f970861','recategorised','bob','{"from":"refund","to":"invoice"}','90864e6ece6e520c16ca9817d72da961','3ec72cd52e213e74882ac18e960d631e9e40aa8dd52f9e36f3b738d329b7e9e5','edffb3ccd4844a263f0005f158f82b84a0b37e9ad4c976c47e429e7c6e5cbcbe');
INSERT INTO audit VALUES(67,1798227964561,'00825f79d0d392b5','imported','ann','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"old@example.org","sha256":"0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5"}','f024cb1f78ec5600c534aa03d7c2408b','3ec17800f75e5b51076cf2d7c35ec8f1e162802d7c112ecb7c3c81d4796794fd','18e6307c1d3248ed6d8438861e4c63c34dbff7f41f90b8c095ce2cd81aba0749');
INSERT INTO audit VALUES(68,1798227964562,'00825f79d0d392b5','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','d87b64f9724e41d9c42861445dacecee','18dc34c16960c4d02c5f1da0d2918ea5c7d7c044c94685606ecdb3dae69b0e5d','5c77400c37d1d30677dfb6865033fe510e616f0d6d7ca98af1207422b25726c1');
INSERT INTO audit VALUES(69,1798227964562,'00825f79d0d392b5','triaged','mailcell','{"by":"the built-in model","cell":"c1","draft":"no","revision":"1"}','1df5674b57fcc46c258ad388d66323f7','d98dcb9141caf35cf4bc75115f99fe037326bba8067b3d6b62864997e1f9f439','9dc0c9f60ad1dd4a8d15dfae033462521385343fb95f470e4c7ff3e9ef3826f6');
INSERT INTO audit VALUES(70,1798227964563,'8289aea864ccb7ca','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"half@example.org","sha256":"34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692"}','5a3a6ff9ac3176cf31f82f850da1e5f3','91d052a527120ba62da933ebcf7676513abbaa50ef6c81cd40bbd9a89673f3d9','b80f06b51420abee6b694e13c542b6d0c4c528383fc7f2792272a2d20e4cf2e1');
INSERT INTO audit VALUES(71,1798227964564,'8289aea864ccb7ca','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','3c70ef5f0a8b1dd1cb049f71053ce85a','58b9a45ca125178c63289dce0e85a2a99a9053aa2a557abab9a00a745ea7b796','eb3e7d37db3f5b6c3c9d310a71aa2c238de7fc3766475f8ab820e79aedf22f40');
INSERT INTO audit VALUES(72,1798227964564,'8289aea864ccb7ca','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','3b7a6f954899375b1762c861ad3384b9','2837e7428c466724a8d6d1c702a97ca1244709e886b8e299ac4a140613ca0caf','5a9a3354d15967704a8a8ae73475afb9fee9c56190857f23edc69e9d3d8616ef');
INSERT INTO audit VALUES(73,1798227964566,'8289aea864ccb7ca','approved_by_one','ann','{"action":"refund(cents=4200, order=\"half approved\")","override":"she rang","revision":"1","to":"half@example.org"}','6331615dbc10b264c099089c631ca52f','140d2ca38175d6c54cb22e342ea95b74dbd167c84badb50183857f830ff064b8','ec4d47a740c6b677046894d75425fec6cce0e9c861a6af3fa7aeec79a60ad1d2');
INSERT INTO audit VALUES(74,1798227964567,'861b7b66985d802a','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"closed@example.org","sha256":"dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf"}','23c3b85fb362234697fb08f0d819607d','45762d6cedd8e5ee264973e380a2235819700d9b7954e9caa9ce83ddff2ca9ed','fb00ed3210a81915787c5e117c2d047a3e7800d735008a246d5c51fb200612cd');
INSERT INTO audit VALUES(75,1798227964568,'861b7b66985d802a','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','655b0faf97c08e01fcee1ac406640ca1','1f06b25837f63c6ae15ba9e0f6ffa339bffedce539dac8dee22b0522b43ec833','3973b5f4e9068f076a6afc3909605b98e53ea58647d9d8ae9b3766c46ee3afe3');
INSERT INTO audit VALUES(76,1798227964569,'861b7b66985d802a','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','f2a657d8c9bfe0c865caf176bd91afc1','2cede8db2e20ba2ea8a36b45b52642d7c49b4d9d59fa55eea596e348aa444eac','d6c5705e8d29498d9dd16cc7dd312de189757c24279ecfc8c2f909cb764f8f2e');
INSERT INTO audit VALUES(77,1798227964569,'861b7b66985d802a','closed','ann','{"reason":"solved by phone"}','000a4042ad36501eb8760de9f1cd0170','ffcfa7c238e4f1b0421b5ded4b780e7e75732fd2f1902c74952719fa82ccfe48','d16431612c09ad0651c6af0e68a7da1bbc95c7285952d59aa0d3955cd3e43655');
INSERT INTO audit VALUES(78,1798227964569,'f9679a5f5dd56fc4','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"reopened@example.org","sha256":"0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3"}','c50ae9820160022f7a25958adfd87544','b27aafcf403588b20965aafd53516b4f06bae7f13407bce738b7fca8ef34e9b3','2a5e74f2a2252c62319933fbc7d0bc9b7be972417596e93d4574e014d3a7451d');
INSERT INTO audit VALUES(79,1798227964570,'f9679a5f5dd56fc4','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','2971b139920251e64817d508574735af','9b447d4900718061001541e3bbc029822d82add43ff9429d9b45b0cb0ce4cc69','e129d25503fe370313352ea1ba53d5a40dca86c6c8206c22468d34877b60f866');
INSERT INTO audit VALUES(80,1798227964571,'f9679a5f5dd56fc4','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a92b1cf6daec10d7012c5122134382e7','d8a7759d8561a23e098aab10c56435e793b9a5072c65e51a048b4eaf9758ae73','0a1472098d1f58c1b084db9678388c641474e9b86e63e34a770f9432ff2d752a');
INSERT INTO audit VALUES(81,1798227964573,'f9679a5f5dd56fc4','rejected','ann','{"reason":"spam","revision":"1"}','b4e01d493efa2e09c00e3c075c4caeae','db9641ee49bff0ac635ba92140159accc0f11eb21dcb0a830c0da73a311aea18','17d33fbe4c0751ced76e3db970579c4a93700ce860a0a8fd668ceb4a4f2e6d2c');
INSERT INTO audit VALUES(82,1798227964573,'f9679a5f5dd56fc4','reopened','bob','{}','024280e13deb90b6878efb585825f716','30eb38033d73f2ce7df44326d353f523e322de4babb0e0164d4180224ea4ee4c','fe0ced3abff27e680a4cc16fae4484b3c82fdc0f1bf1eb689a0563688cfd5501');
INSERT INTO audit VALUES(83,1798227964574,'b458d3ed88607a00','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"in@example.org","sha256":"f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96"}','04c40ead9c129dbfef341ea4aad72da6','9305313da38fb543b915df028b2645e92de917b94e2f5b2a4aeb5f17d9a99127','1dd556c01b4efb7db577f46fec7a4dfa03c5e7239b4e240ade9d2b55c2f2e9ac');
INSERT INTO audit VALUES(84,1798227964575,'b458d3ed88607a00','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1af212472cd9121885d245ff238459b3','ada1aa1c54201f0840655f3c351994647d843ce2a49a36dba983db2c3853ee9f','9ea21cde81566215da79d3c10501f37b3e45b046c37e66fc70fd9c0f5f6721a3');
INSERT INTO audit VALUES(85,1798227964576,'b458d3ed88607a00','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a2bbc0991f3e5dd3e2408f2fe0f2fcf1','d49601d592c4a42a62dfc24771e979b3da890d758a4b696563038c9d52124145','f4199d879f7b9b0b68968873fbb39dd36c83f6b6f92c60ef7e2f078b6c83ae3c');
INSERT INTO audit VALUES(86,1798227964576,'b458d3ed88607a00','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"in@example.org"}','b1a033e6a2b7425476418a5d8a72ccde','79a67cd42c26d1cd57079a2af1f50c6afccd1f2493730ecea847deeae5fdc15a','d31673cb272f9784b858351f5ed64618789ff983226f32f32c66a8a74851782c');
INSERT INTO audit VALUES(87,1798227964577,'b458d3ed88607a00','sending','mailcell','{"attempt":"1"}','bfc0603496a2adb3926878ddc273421a','5b683cfc24e9e63016e9da4e3bfcd308d458c5d2fc10e3e7d172b3b2031d80a0','7e129de63a90c1a8c7432cd82ee8d6680b04547fcfaa06f57cbd607816743bbe');
INSERT INTO audit VALUES(88,1798227964578,'b458d3ed88607a00','filed_in_drafts','mailcell','{"detail":"said the server","message_id":"<mailcell.28e110d924738ded89de5676e0642cf9@shop.test>","to":"in@example.org"}','9d71210eda295d6f137caf0193c6ff2e','02f53bf01ef1eb5a6bf790153103b06606c4e0b16ae7de7418fb0d9497572870','5005537e68edba5d400d174a195faaae938071eb6e9d70aaeeacb62b4385e651');
INSERT INTO audit VALUES(89,1798227964580,'','exported','ann','{"rows":"3"}','2063c57ea18c857ccbb45f81f504a76f','473689c0d2279607201dac8baa07ce67759589489b22c39c8352f39927634d77','b56171f1b75fe23fd1c688f628169866371038713713dcacb3e42b152cab354c');
INSERT INTO audit VALUES(90,1798227964581,'','account_added','root','{"account":"ann","mailboxes":"support@shop.test"}','cfe16681b8de94a9aca14d9922d47c10','4ea085fb6f985dfab80e3086a36a9ac11de8aaeb1eb95cda9bbbdd649c7e02ee','2999127fefc2c45ac397c2f7b48a7d41bcdd6c1b26dbe928b53c709a27f4f6b8');
INSERT INTO audit VALUES(91,1798227964581,'','logged_in','ann (web)','{"client":"127.0.0.1"}','41e4cb314c38436d876866d556b07e88','301ddf10d2990b8863812ed947332457237097e4d3d43de7aa8f4a78d89197bc','d40a5e65de60a83843b85bbadca9dc89089be2bace685d2315ca5eca3f005e16');
INSERT INTO audit VALUES(92,1798227964582,'efe6e0559622d3c2','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sending@example.org","sha256":"3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb"}','dc8b625503b0cda658e1edf90661bb5c','65ccb3e8c06fb0835b08720e5acfaa199b0ce71d10816967fdd76f9def6cf5cc','ef9a76c4c054debfd89c1678732d05aabc70ed9057f8e1b1dfdb02fec259dd9c');
INSERT INTO audit VALUES(93,1798227964583,'efe6e0559622d3c2','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','36ad2378adf133b6ddf71802bfdbc4e2','5fed9525aca079d894adaca60d9052b5a0d98fbb1b74a2bca5e43bda636fc32d','41d254ddfb25a7491b5f936ecf6398f5d1c6588ce4eecc5114e2dc3a38b60324');
INSERT INTO audit VALUES(94,1798227964583,'efe6e0559622d3c2','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','9b35f730a2dff0eb5c92d51cf68f336f','3a65be87ca2a47e79dcd7071d575c19f8322a8b4222b61045d845b50ef7e45c3','d072d2e1ebff46e70ebc4d06d820f6aeba04d0344e1a6606a4719138740fbc7f');
INSERT INTO audit VALUES(95,1798227964584,'efe6e0559622d3c2','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}','daed54e840a2cd30221c848fa489f3f9','467b2e9aedb0902dc42c12d1b075e334faea2dc2dd0e359d2ec32eef3051c3d2','27b413ae7e1056e480afe94ba224d3b665f9c7ccb5df83b97b91754a4a2b256a');
INSERT INTO audit VALUES(96,1798227964585,'efe6e0559622d3c2','sending','mailcell','{"attempt":"1"}','5c12c4c89b2508bfd7805949589bed8e','66353dbb60a52c31774753b96a870ca8cde44baf6c9235e58ed472cb07e13386','b72edbcc7dd30a568f6bb772d7c3632b5ea2b04091d364fdaf6a2735b8685c39');
INSERT INTO audit VALUES(97,1798227964587,'79aa6483611d0acf','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"deferred@example.org","sha256":"5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644"}','135002d6d7153b0701629e3c05c49cd8','86f72f38f507705ac05cb1fcc386c1fa8f7c6610cda4f76e874182b1f7e9adec','50e45d668a3b4bec06d2884c5321fb82d56e4a0953c350823eab9772cca21f1e');
INSERT INTO audit VALUES(98,1798227964588,'79aa6483611d0acf','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','6a0facc3304a4806e1b9583db9001178','f6f97075c340a81c103c43b1b4a7b3ccd764ba3bf5d75147e69995b5f6fdc595','53baef55041feeec74d24f84580c12d95a1ec78d3795059c41d9b30840cbb12a');
INSERT INTO audit VALUES(99,1798227964589,'79aa6483611d0acf','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','59ee1ffb3b3bc8cf7f218d8aefb36454','306c408007259bcbf827369b7e96ca46b0fb1457c1c112538845fbd719d7d71c','6822cc15d4035619936a52fcea2522edbe2ed9c007dfeddf06188a81a89eb9fc');
INSERT INTO audit VALUES(100,1798227964589,'79aa6483611d0acf','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}','ba5a7563b15feaabfebeeb49dccb445b','a1f60d097c3715c9f6b839f9f09842e0af8829fc7f612f21e94cc06323344a61','74986057fbafa2593bfe564c1c752e07aa88bf3fca9278a0bb73307806849325');
INSERT INTO audit VALUES(101,1798227964590,'79aa6483611d0acf','sending','mailcell','{"attempt":"1"}','20a26bddf111aa46b16709c8de485dad','c1bf8f90ce2946bc4eb6f6be9a17a2fc7676bcb6b36a9526ee6034b7f7f380a3','17bcbee4eaa2421231de9df9b8e7dafdfed9c06aa8d31ca89067aea1426363cc');
INSERT INTO audit VALUES(102,1798227964591,'79aa6483611d0acf','send_deferred','mailcell','{"detail":"said the server","message_id":"<mailcell.f9852e89ea161e9e0b48ae464bb75947@shop.test>","to":"deferred@example.org"}','5538bc0003e63ed41c41b13d91314518','f35f37e3098b08a97998299111e92ecebb4c400905dc41714d4534aae2efa802','5d7f2868f43b5c87cab3c9c6f468367a5e6f4189cebe8febe6674beffb487fbf');
INSERT INTO audit VALUES(103,1798227964592,'578383d450d34f88','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a"}','f4ecb4bd4bffad03db4067efa6b700d5','ad082f5322457478d42e576544b5ed4903e7efc6424b0c64189e6ca6c25bc9ac','f861503905b9d7c7263c1719e806022e1a144d1ef3af7e24ee633e8cf715475e');
INSERT INTO audit VALUES(104,1798227964594,'578383d450d34f88','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','e590bed3563a6f6d5ab391db64105bd2','7ddd588cf501710194987f9cf031bc42d00daa615a3a1c4e9db911011f57e0b5','cec5bcfc17d831af883917dab0475d09b0ef6236fd13cac068deee0d1efde82c');
INSERT INTO audit VALUES(105,1798227964595,'578383d450d34f88','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','48a487de4826c6583c375763cd1e4d58','15796d9ab65068714ff820f2ade6c2af3eb72d2869581a2867e96bb4c923f7c9','aab3c850135073ad7d7e1845811a45973d3623f1984408c103fee596cbe1c4e2');
INSERT INTO audit VALUES(106,1798227964596,'578383d450d34f88','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','70bcac79b8f14c154e7d275f5bc1f935','2995b09069ddec4f8263ffc28381475fdb9146f7845d39368c695193ca9406f9','d0a1057d818cf4000f9d43464834bc8186eb6c1b0efbfafcbcf5208a7799d9ab');
INSERT INTO audit VALUES(107,1798227964596,'fbd43e182cd6419f','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"to@example.org","sha256":"13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c"}','af74f71fe446dae9c22334faf8f7880d','c3b3dbd3865a49ea3549b42478b0960206b6e615ed38103b418486972a7f5064','2983420afacc0a651772e694d6023c8152911b1db6e0e54d95917177088a6cef');
INSERT INTO audit VALUES(108,1798227964598,'fbd43e182cd6419f','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','daf3ba7198fad51f39024bb5f0d5266b','9e59e0c4b48fc0aeb55e44911f47b63bb5ef61820d651d041188a8b55f5d74bd','9ab8b869646f26752d3eb8811f77561797ea940dd21fc4930366493f406d5200');
INSERT INTO audit VALUES(109,1798227964598,'fbd43e182cd6419f','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','83900f33511ffa84fd7937be1b2982aa','8ae9c8d4d79241af9f270b6c685dfe689d91bcd16f3342812bbd0f73bfbc4f6d','d8d5739c0d40f72cd3bca934f8024741a74aadba9185d88c3f4c2edcfb0230b8');
INSERT INTO audit VALUES(110,1798227964599,'619e9c45cddc4539','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triaging@example.org","sha256":"108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2"}','ba230a7484c49dcfc051aff04af0f6c6','b86069720ee1b2ceb9e162af64d2227b1768169a14ad27d17e59d3084d755901','70e7c414bd4bbe3b5c39ec7cec5e954b613185ce672c252be0e55c77311537be');
INSERT INTO audit VALUES(111,1798227964601,'fbd43e182cd6419f','redraft_asked','ann','{"hint":"shorter"}','230a9f079f46f0ae240cc0f9e8726082','19fc57d49761ef73db2009017bd41661d8e1be4ab5713c0d650487db394119f9','67fa6142bd6d6d7e7e82a33c1396d1619f8033df57db26b12d6293bbd3ea1532');
INSERT INTO audit VALUES(112,1798227964601,'60d554c8b02d4a80','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','4f119d07216c338d2f44ec7f35a91d5b','c9dee56bebaa1565695261be3f39e6cd5abbdd7402652526c80cea9ef33561ab','1c91eb3b5d485eb755f657f49f63d1c5faf59e944fab292a7ad10f47006a2dfc');
INSERT INTO audit VALUES(113,1798227964602,'60d554c8b02d4a80','redelivered','mailcell','{"queue_id":"4A1B2C"}','b6ec2da3dd492cba6d3501f373659c73','91f0bee02a8b67d8feb729e0d08247a694d417c55f0e42610c82253a728e2557','a104769bd3596ff915669f61cd29c1f1158eee84967a490d842ae350f8a10883');
INSERT INTO audit VALUES(114,1798227964602,'4b5ad56541a95cb8','spooled','mailcell','{"mailbox":"invoices@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','3fe97fe5ba93b7f20a8a629624ff5252','f30497ec2b6af3de962da9342496d219255b616b1e619113648e0c8c59dea796','2bc2ab0a13bf21431b3a533fe32b40f0185e5ab96bf1524f45d060691005afc2');
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;
INSERT INTO excerpts VALUES('556d8040749a6969','Where is it?');
INSERT INTO excerpts VALUES('3f1eefe18fe0b180','Hello');
INSERT INTO excerpts VALUES('04606eb056be591c','Hello');
INSERT INTO excerpts VALUES('ff79ffc410180c5a','Hello');
INSERT INTO excerpts VALUES('340293487ac99393','Hello');
INSERT INTO excerpts VALUES('5a55e1e08cbcc445','Hello');
INSERT INTO excerpts VALUES('6a12801cb83fd641','Hello');
INSERT INTO excerpts VALUES('ab08d09ef0211427','Hello');
INSERT INTO excerpts VALUES('26fa5152d1bca99d','Hello');
INSERT INTO excerpts VALUES('92345c62db60280f','Hello');
INSERT INTO excerpts VALUES('70175d702ffae9b7','Hello');
INSERT INTO excerpts VALUES('53db4b4f3f970861','Hello');
INSERT INTO excerpts VALUES('00825f79d0d392b5','Hello');
INSERT INTO excerpts VALUES('8289aea864ccb7ca','Hello');
INSERT INTO excerpts VALUES('861b7b66985d802a','Hello');
INSERT INTO excerpts VALUES('f9679a5f5dd56fc4','Hello');
INSERT INTO excerpts VALUES('b458d3ed88607a00','Hello');
INSERT INTO excerpts VALUES('efe6e0559622d3c2','Hello');
INSERT INTO excerpts VALUES('79aa6483611d0acf','Hello');
INSERT INTO excerpts VALUES('578383d450d34f88','Hello');
INSERT INTO excerpts VALUES('fbd43e182cd6419f','Hello');
CREATE TABLE corrections (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  category TEXT NOT NULL,
  actor TEXT NOT NULL,
  corrected_at INTEGER NOT NULL
) STRICT;
INSERT INTO corrections VALUES('53db4b4f3f970861','invoice','bob',1798227964560);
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
INSERT INTO reply_files VALUES('ad05b42de5c14e1f','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('feaa9a196f72d54e','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('f7b240e16a295286','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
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
INSERT INTO mentions VALUES('556d8040749a6969','account','DE89370400440532013000','pending@example.org','example.org');
INSERT INTO mentions VALUES('556d8040749a6969','invoice','inv7','pending@example.org','example.org');
CREATE TABLE accounts (
  name TEXT NOT NULL PRIMARY KEY,
  password_hash TEXT NOT NULL,
  mailboxes TEXT NOT NULL,  -- one a line; empty for all
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO accounts VALUES('ann','not a real hash','support@shop.test',1798227964581);
CREATE TABLE sessions (
  digest TEXT NOT NULL PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts (name),
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO sessions VALUES('3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0','ann',4951827964581);
CREATE TABLE gates (
  seq INTEGER PRIMARY KEY,
  visit TEXT NOT NULL,
  message_id TEXT NOT NULL REFERENCES messages (id),
  queue_id TEXT NOT NULL,
  arrived_at INTEGER NOT NULL,
  refuses TEXT NOT NULL,  -- the verdicts that would be rejected, one a line
  action TEXT NOT NULL DEFAULT '',  -- empty while the milter waits
  verdict TEXT NOT NULL DEFAULT 'unchecked',
  late INTEGER NOT NULL DEFAULT 0,
  hold TEXT NOT NULL DEFAULT 'none'
) STRICT;
CREATE TABLE spool_use (
  holder TEXT NOT NULL PRIMARY KEY,  -- a job's sender, its domain, its client, or '' for all
  messages INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  senders INTEGER NOT NULL DEFAULT 0  -- of a domain
) STRICT, WITHOUT ROWID;
INSERT INTO spool_use VALUES('',3,73,0);
INSERT INTO spool_use VALUES('<spooled@example.org>',2,48,0);
INSERT INTO spool_use VALUES('<triaging@example.org>',1,25,0);
INSERT INTO spool_use VALUES('@example.org',3,73,2);
CREATE TABLE erased_messages (
  id TEXT NOT NULL PRIMARY KEY,
  mailbox TEXT NOT NULL,
  fingerprint TEXT NOT NULL
) STRICT;
CREATE TABLE erased_effects (
  digest TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;
CREATE TABLE tallies (
  name TEXT NOT NULL,
  label TEXT NOT NULL,
  value INTEGER NOT NULL,
  PRIMARY KEY (name, label)
) STRICT, WITHOUT ROWID;
INSERT INTO tallies VALUES('actions','done',1);
INSERT INTO tallies VALUES('actions','unknown',1);
INSERT INTO tallies VALUES('received','invoices@shop.test',1);
INSERT INTO tallies VALUES('received','support@shop.test',23);
INSERT INTO tallies VALUES('replies','deferred',1);
INSERT INTO tallies VALUES('replies','done',2);
INSERT INTO tallies VALUES('replies','failed',1);
INSERT INTO tallies VALUES('replies','unknown',2);
INSERT INTO tallies VALUES('timed','cell',21);
INSERT INTO tallies VALUES('timed','draft',20);
INSERT INTO tallies VALUES('timed','restore',21);
INSERT INTO tallies VALUES('timed_ms','cell',735);
INSERT INTO tallies VALUES('timed_ms','draft',48);
INSERT INTO tallies VALUES('timed_ms','restore',1281);
INSERT INTO tallies VALUES('verdicts','clean',20);
INSERT INTO tallies VALUES('verdicts','suspicious',1);
CREATE TABLE timings (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  stage TEXT NOT NULL,
  ms INTEGER NOT NULL
) STRICT;
INSERT INTO timings VALUES(1,1798227964485,'draft',5);
INSERT INTO timings VALUES(2,1798227964485,'restore',61);
INSERT INTO timings VALUES(3,1798227964485,'cell',35);
INSERT INTO timings VALUES(4,1798227964487,'draft',1);
INSERT INTO timings VALUES(5,1798227964487,'restore',61);
INSERT INTO timings VALUES(6,1798227964487,'cell',35);
INSERT INTO timings VALUES(7,1798227964493,'draft',2);
INSERT INTO timings VALUES(8,1798227964493,'restore',61);
INSERT INTO timings VALUES(9,1798227964493,'cell',35);
INSERT INTO timings VALUES(10,1798227964500,'draft',3);
INSERT INTO timings VALUES(11,1798227964500,'restore',61);
INSERT INTO timings VALUES(12,1798227964500,'cell',35);
INSERT INTO timings VALUES(13,1798227964504,'draft',4);
INSERT INTO timings VALUES(14,1798227964504,'restore',61);
INSERT INTO timings VALUES(15,1798227964504,'cell',35);
INSERT INTO timings VALUES(16,1798227964511,'draft',4);
INSERT INTO timings VALUES(17,1798227964511,'restore',61);
INSERT INTO timings VALUES(18,1798227964511,'cell',35);
INSERT INTO timings VALUES(19,1798227964515,'draft',1);
INSERT INTO timings VALUES(20,1798227964515,'restore',61);
INSERT INTO timings VALUES(21,1798227964515,'cell',35);
INSERT INTO timings VALUES(22,1798227964527,'draft',5);
INSERT INTO timings VALUES(23,1798227964527,'restore',61);
INSERT INTO timings VALUES(24,1798227964527,'cell',35);
INSERT INTO timings VALUES(25,1798227964535,'draft',2);
INSERT INTO timings VALUES(26,1798227964535,'restore',61);
INSERT INTO timings VALUES(27,1798227964535,'cell',35);
INSERT INTO timings VALUES(28,1798227964546,'draft',3);
INSERT INTO timings VALUES(29,1798227964546,'restore',61);
INSERT INTO timings VALUES(30,1798227964546,'cell',35);
INSERT INTO timings VALUES(31,1798227964550,'draft',2);
INSERT INTO timings VALUES(32,1798227964550,'restore',61);
INSERT INTO timings VALUES(33,1798227964550,'cell',35);
INSERT INTO timings VALUES(34,1798227964556,'draft',1);
INSERT INTO timings VALUES(35,1798227964556,'restore',61);
INSERT INTO timings VALUES(36,1798227964556,'cell',35);
INSERT INTO timings VALUES(37,1798227964562,'restore',61);
INSERT INTO timings VALUES(38,1798227964562,'cell',35);
INSERT INTO timings VALUES(39,1798227964564,'draft',1);
INSERT INTO timings VALUES(40,1798227964564,'restore',61);
INSERT INTO timings VALUES(41,1798227964564,'cell',35);
INSERT INTO timings VALUES(42,1798227964569,'draft',2);
INSERT INTO timings VALUES(43,1798227964569,'restore',61);
INSERT INTO timings VALUES(44,1798227964569,'cell',35);
INSERT INTO timings VALUES(45,1798227964571,'draft',2);
INSERT INTO timings VALUES(46,1798227964571,'restore',61);
INSERT INTO timings VALUES(47,1798227964571,'cell',35);
INSERT INTO timings VALUES(48,1798227964576,'draft',2);
INSERT INTO timings VALUES(49,1798227964576,'restore',61);
INSERT INTO timings VALUES(50,1798227964576,'cell',35);
INSERT INTO timings VALUES(51,1798227964583,'draft',1);
INSERT INTO timings VALUES(52,1798227964583,'restore',61);
INSERT INTO timings VALUES(53,1798227964583,'cell',35);
INSERT INTO timings VALUES(54,1798227964589,'draft',2);
INSERT INTO timings VALUES(55,1798227964589,'restore',61);
INSERT INTO timings VALUES(56,1798227964589,'cell',35);
INSERT INTO timings VALUES(57,1798227964595,'draft',3);
INSERT INTO timings VALUES(58,1798227964595,'restore',61);
INSERT INTO timings VALUES(59,1798227964595,'cell',35);
INSERT INTO timings VALUES(60,1798227964598,'draft',2);
INSERT INTO timings VALUES(61,1798227964598,'restore',61);
INSERT INTO timings VALUES(62,1798227964598,'cell',35);
CREATE TABLE roles (
  host TEXT NOT NULL,
  role TEXT NOT NULL,
  pid INTEGER NOT NULL,
  seen_at INTEGER NOT NULL,
  figures TEXT NOT NULL,  -- a name and a number on each line
  PRIMARY KEY (host, role)
) STRICT;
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
CREATE INDEX messages_in_queue ON messages (open, rank, seq, mailbox, state, category, verdict);
CREATE INDEX messages_by_header_id ON messages (header_id);
CREATE INDEX messages_not_stale ON messages (correspondent, mailbox) WHERE open = 1 AND newer_id = '';
CREATE INDEX proposals_by_once_key ON proposals (once_key) WHERE once_key <> '';
CREATE INDEX proposals_running ON proposals (recipient) WHERE state = 'executing';
CREATE INDEX mentions_by_domain ON mentions (domain, kind, value, sender);
CREATE INDEX messages_by_finish ON messages (finished_at) WHERE finished_at > 0;
CREATE INDEX messages_by_newer ON messages (newer_id) WHERE newer_id <> '';
CREATE INDEX proposals_in_doubt ON proposals (message_id) WHERE state = 'unknown';
CREATE INDEX reply_files_by_digest ON reply_files (digest);
CREATE INDEX gates_by_visit ON gates (visit);
CREATE INDEX gates_by_message ON gates (message_id, seq);
CREATE INDEX gates_holding ON gates (visit) WHERE hold = 'held';
CREATE INDEX jobs_in_order ON jobs (priority, turn, due_at);
CREATE INDEX outbox_in_order ON outbox (priority, turn, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX jobs_by_turn ON jobs (turn) WHERE turn > 0;
CREATE INDEX jobs_by_sender ON jobs (sender, turn);
CREATE INDEX jobs_by_client ON jobs (client, turn) WHERE client <> '';
CREATE TRIGGER job_enters_spool AFTER INSERT ON jobs WHEN new.domain <> '' BEGIN
  INSERT INTO spool_use (holder, messages, bytes)
    SELECT column1, 1, new.bytes
    FROM (VALUES (''), (new.domain), (new.sender), (nullif(new.client, ''))) WHERE column1 NOTNULL
    ON CONFLICT (holder) DO UPDATE SET messages = messages + 1, bytes = bytes + excluded.bytes;
  UPDATE spool_use SET senders = senders + 1
    WHERE holder = new.domain AND (SELECT messages FROM spool_use WHERE holder = new.sender) = 1;
END;
CREATE TRIGGER job_leaves_spool AFTER DELETE ON jobs WHEN old.domain <> '' BEGIN
  UPDATE spool_use SET senders = senders - 1
    WHERE holder = old.domain AND (SELECT messages FROM spool_use WHERE holder = old.sender) = 1;
  UPDATE spool_use SET messages = messages - 1, bytes = bytes - old.bytes
    WHERE holder IN ('', old.domain, old.sender, old.client);
  DELETE FROM spool_use
    WHERE holder IN ('', old.domain, old.sender, old.client) AND messages = 0;
END;
CREATE INDEX erased_by_fingerprint ON erased_messages (fingerprint);
PRAGMA writable_schema=OFF;
COMMIT;
PRAGMA user_version = 5;
