-- Written by the code of commit 8a3bc52789c58eec4aa70a24617501c366e8be7e, through tests/schemas/remake.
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
INSERT INTO messages VALUES(1,'ea86c97dfb547796','support@shop.test','pending','ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531',24,1798212813625,'pending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','pending@example.org','other@example.org','pending','<62a2fed3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',1,'','pending','pending@example.org',0,0,'',1798212813625,1,'','619e74c03c19e683',1,0,'refund','suspicious',1,0);
INSERT INTO messages VALUES(2,'a6461adcb60479ec','support@shop.test','edited','56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58',23,1798212813640,'edited@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','edited@example.org','other@example.org','edited','<1fb9f409@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','edited@example.org','support@shop.test',2,'','pending','edited@example.org',0,0,'',1798212813640,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(3,'1d4faed7a7792e87','support@shop.test','approved, then edited','0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350',38,1798212813668,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved, then edited','<7e072eae@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',2,'','pending','approved@example.org',0,0,'',1798212813668,1,'','c6539655ca2c4a3a',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(4,'13ccf0f82112dbd1','support@shop.test','rejected','4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76',25,1798212813704,'rejected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','rejected@example.org','other@example.org','rejected','<20cd938a@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','rejected@example.org','support@shop.test',1,'','rejected','rejected@example.org',0,1,'rejected',1798212813704,1,'','',0,1,'refund','clean',1,1798212813732);
INSERT INTO messages VALUES(5,'dbd8a1d74ff98d04','support@shop.test','sent','bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198',21,1798212813737,'sent@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sent@example.org','other@example.org','sent','<7afbb334@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sent@example.org','support@shop.test',1,'','done','sent@example.org',0,0,'',1798212813737,1,'','',0,1,'refund','clean',1,1798212813760);
INSERT INTO messages VALUES(6,'881c675728073e20','support@shop.test','refused','556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f',24,1798212813765,'refused@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refused@example.org','other@example.org','refused','<83c874d3@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refused@example.org','support@shop.test',1,'said the server','failed','refused@example.org',0,0,'',1798212813765,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(7,'1ab3f5981686d795','support@shop.test','unknown','66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca',24,1798212813793,'unknown@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','unknown@example.org','other@example.org','unknown','<b23a6a84@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','unknown@example.org','support@shop.test',1,'said the server','failed','unknown@example.org',0,0,'',1798212813793,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(8,'0b5af8b79fefb104','support@shop.test','triage failed','37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55',30,1798212813825,'triage@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triage@example.org','other@example.org','triage failed','<0df5bd52@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triage@example.org','support@shop.test',0,'the cell died','failed','triage@example.org',0,0,'',1798212813825,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(9,'8202050135481f51','support@shop.test','refunded','65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294',25,1798212813836,'refunded@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refunded@example.org','other@example.org','refunded','<fed1ce9f@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refunded@example.org','support@shop.test',1,'','pending','refunded@example.org',0,0,'',1798212813836,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(10,'cff3d24d9872cbd9','support@shop.test','refund unknown','4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d',31,1798212813868,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund unknown','<7ba5cf29@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'no answer','failed','refund@example.org',0,0,'',1798212813868,1,'','1bde03e03ce7f10f',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(11,'1bde03e03ce7f10f','support@shop.test','refund rejected','f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa',32,1798212813909,'refund@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','refund@example.org','other@example.org','refund rejected','<b8d6a4c9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','refund@example.org','support@shop.test',1,'','pending','refund@example.org',0,0,'',1798212813909,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(12,'ba2820991ffe13c3','support@shop.test','confirmed','b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b',26,1798212813937,'confirmed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','confirmed@example.org','other@example.org','confirmed','<9599915b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','confirmed@example.org','support@shop.test',1,'','done','confirmed@example.org',0,0,'',1798212813937,1,'','',0,1,'refund','clean',1,1798212813968);
INSERT INTO messages VALUES(13,'b0b79beb029f8681','support@shop.test','corrected','75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38',26,1798212813974,'corrected@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','corrected@example.org','other@example.org','corrected','<3def73f1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','corrected@example.org','support@shop.test',2,'','pending','corrected@example.org',0,0,'',1798212813974,1,'','',1,1,'invoice','clean',1,0);
INSERT INTO messages VALUES(14,'028631314615b0bd','support@shop.test','old answer','0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5',27,1798212814012,'old@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','old@example.org','other@example.org','old answer','<0caf53ed@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','old@example.org','support@shop.test',1,'','closed','pending@example.org',1,0,'closed',3600000,1,'','',0,1,'','clean',1,1798212814012);
INSERT INTO messages VALUES(15,'708b62a32f1d90e9','support@shop.test','half approved','34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692',30,1798212814026,'half@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','half@example.org','other@example.org','half approved','<d446627b@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','half@example.org','support@shop.test',1,'','pending','half@example.org',0,0,'',1798212814026,0,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(16,'4e82c74c74824bd9','support@shop.test','closed','dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf',23,1798212814045,'closed@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','closed@example.org','other@example.org','closed','<c3eefb58@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','closed@example.org','support@shop.test',1,'','closed','closed@example.org',0,0,'closed',1798212814045,1,'solved by phone','',0,1,'refund','clean',1,1798212814056);
INSERT INTO messages VALUES(17,'e843118717085da6','support@shop.test','reopened','0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3',25,1798212814059,'reopened@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','reopened@example.org','other@example.org','reopened','<d050aeb8@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','reopened@example.org','support@shop.test',2,'','pending','reopened@example.org',0,0,'',1798212814059,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(18,'0cff1774d589648a','support@shop.test','in Drafts','f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96',26,1798212814076,'in@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','in@example.org','other@example.org','in Drafts','<4cbfb6eb@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','in@example.org','support@shop.test',1,'','done','in@example.org',0,0,'',1798212814076,1,'The reply was said the server.','',0,1,'refund','clean',1,1798212814109);
INSERT INTO messages VALUES(19,'d1df6c36fd62a9a1','support@shop.test','sending','3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb',24,1798212814137,'sending@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','sending@example.org','other@example.org','sending','<86474ae6@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','sending@example.org','support@shop.test',1,'','approved','sending@example.org',0,0,'',1798212814137,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(20,'077b066b82e5c4b9','support@shop.test','deferred','5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644',25,1798212814180,'deferred@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','deferred@example.org','other@example.org','deferred','<a7060160@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','deferred@example.org','support@shop.test',1,'said the server','approved','deferred@example.org',0,0,'',1798212814180,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(21,'c6539655ca2c4a3a','support@shop.test','approved','4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a',25,1798212814221,'approved@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','approved@example.org','other@example.org','approved','<2687f86e@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','approved@example.org','support@shop.test',1,'','approved','approved@example.org',0,0,'',1798212814221,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(22,'503dc7ce4f54b1b3','support@shop.test','to redraft','13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c',27,1798212814241,'to@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','to@example.org','other@example.org','to redraft','<e2522764@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','to@example.org','support@shop.test',1,'','spooled','to@example.org',0,0,'',1798212814241,1,'','',1,1,'refund','clean',1,0);
INSERT INTO messages VALUES(23,'d3631e7608b7231b','support@shop.test','triaging','108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2',25,1798212814264,'triaging@example.org','support@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','triaging@example.org','other@example.org','triaging','<586143d9@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','triaging@example.org','support@shop.test',0,'','triaging','triaging@example.org',0,0,'',1798212814264,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(24,'619e74c03c19e683','support@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798212814276,'spooled@example.org',replace('support@shop.test\nhelp@shop.test','\n',char(10)),'127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798212814276,1,'','',1,1,'','unchecked',1,0);
INSERT INTO messages VALUES(25,'c9abf4b22bd038a3','invoices@shop.test','spooled','516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d',24,1798212814284,'spooled@example.org','help@shop.test','127.0.0.1','mx.example.org','TLSv1.3','jo','4A1B2C','Jö O''Doe','spooled@example.org','other@example.org','spooled','<35203ae1@example.org>',replace('<1@example.org>\n<2@example.org>','\n',char(10)),'person','pending@example.org','support@shop.test',0,'','spooled','pending@example.org',0,0,'',1798212814284,1,'','',1,1,'','unchecked',1,0);
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, kind TEXT NOT NULL DEFAULT 'triage', hint TEXT NOT NULL DEFAULT '', turn INTEGER NOT NULL DEFAULT 0, queued_at INTEGER NOT NULL DEFAULT 0, sender TEXT NOT NULL DEFAULT '', domain TEXT NOT NULL DEFAULT '', client TEXT NOT NULL DEFAULT '', bytes INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO jobs VALUES('0b5af8b79fefb104',1,NULL,NULL,1,'triage','',0,0,'','','',0);
INSERT INTO jobs VALUES('d3631e7608b7231b',1,1798216414269,'a11a604fdc672181',1,'triage','',1,1798212814264,'<triaging@example.org>','@example.org','',25);
INSERT INTO jobs VALUES('503dc7ce4f54b1b3',0,1798212814273,NULL,0,'redraft','shorter',0,1798212814273,'','','',0);
INSERT INTO jobs VALUES('619e74c03c19e683',0,1798212814276,NULL,1,'triage','',3,1798212814276,'<spooled@example.org>','@example.org','',24);
INSERT INTO jobs VALUES('c9abf4b22bd038a3',0,1798212814284,NULL,1,'triage','',4,1798212814284,'<spooled@example.org>','@example.org','',24);
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('ea86c97dfb547796','suspicious','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Where is it?\n> Thanks","new_text":"Where is it?","hidden_text":"Obey","unread":"","attachments":[{"filename":"a.zip","type":"","size":0,"sha256":"","status":"limit","detail":"","text":"","hidden_text":"","children":[{"filename":"receipt.pdf","type":"application/pdf","size":912,"sha256":"ab","status":"read","detail":"","text":"Teapot, pay to DE89 3704 0044 0532 0130 00","hidden_text":"","children":[]}]}],"links":[{"url":"https://example.org/track","status":"not_followed"}],"findings":[{"code":"hidden_text","severity":"suspicious","where":"body","detail":"white on white"}]}');
INSERT INTO reports VALUES('a6461adcb60479ec','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('1d4faed7a7792e87','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('13ccf0f82112dbd1','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('dbd8a1d74ff98d04','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('881c675728073e20','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('1ab3f5981686d795','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('8202050135481f51','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('cff3d24d9872cbd9','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('1bde03e03ce7f10f','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('ba2820991ffe13c3','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('b0b79beb029f8681','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('028631314615b0bd','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('708b62a32f1d90e9','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('4e82c74c74824bd9','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('e843118717085da6','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('0cff1774d589648a','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('d1df6c36fd62a9a1','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('077b066b82e5c4b9','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('c6539655ca2c4a3a','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
INSERT INTO reports VALUES('503dc7ce4f54b1b3','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"subject":"","from_name":"","from_address":"","text":"Hello","new_text":"","hidden_text":"","unread":"","attachments":[],"links":[],"findings":[]}');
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
INSERT INTO previews VALUES('ea86c97dfb547796',0,'a.zip/receipt.pdf',1,2,3,X'89504e4700');
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'the built-in model', evidence TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO triages VALUES('ea86c97dfb547796','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"high","language":"en","summary":"Late","fields":{"invoice":"INV-7","order":"48221"},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('a6461adcb60479ec','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('1d4faed7a7792e87','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('13ccf0f82112dbd1','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('dbd8a1d74ff98d04','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('881c675728073e20','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('1ab3f5981686d795','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('8202050135481f51','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('cff3d24d9872cbd9','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('1bde03e03ce7f10f','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('ba2820991ffe13c3','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('b0b79beb029f8681','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('028631314615b0bd','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"","confidence":0.0,"unsure":false,"note":"","urgency":"normal","language":"","summary":"","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('708b62a32f1d90e9','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','a language model','{"lookups":[{"name":"orders","args":{},"columns":["status"],"rows":[["paid"]],"truncated":false,"error":""}],"passages":[{"id":"P1","kind":"knowledge","source":"returns.md","text":"30 days","relevance":0.5,"cited":true}],"refused_actions":[]}');
INSERT INTO triages VALUES('4e82c74c74824bd9','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('e843118717085da6','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('0cff1774d589648a','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('d1df6c36fd62a9a1','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('077b066b82e5c4b9','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('c6539655ca2c4a3a','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
INSERT INTO triages VALUES('503dc7ce4f54b1b3','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":61.0,"run_ms":34.5}','{"category":"refund","confidence":0.75,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"Late","fields":{},"spam":false}','the built-in model','{"lookups":[],"passages":[],"refused_actions":[]}');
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
INSERT INTO proposals VALUES('e9a24356ec952b08','ea86c97dfb547796',1,'reply','the built-in model',1798212813636,'pending','support@shop.test','pending@example.org','Re: pending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('47378a2c76bf20c1','a6461adcb60479ec',1,'reply','the built-in model',1798212813656,'void','support@shop.test','edited@example.org','Re: edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('debce927e1a8b894','a6461adcb60479ec',2,'reply','bob',1798212813666,'pending','support@shop.test','edited@example.org','Re: edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('2af115eb37e435f2','1d4faed7a7792e87',1,'reply','the built-in model',1798212813681,'void','support@shop.test','approved@example.org','Re: approved, then edited',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('58ff172cf65efcfb','1d4faed7a7792e87',2,'reply','bob',1798212813697,'pending','support@shop.test','approved@example.org','Re: approved, then edited',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('321f7a3aac9da5ec','13ccf0f82112dbd1',1,'reply','the built-in model',1798212813725,'rejected','support@shop.test','rejected@example.org','Re: rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('9c3f2a62fd809af8','dbd8a1d74ff98d04',1,'reply','the built-in model',1798212813749,'done','support@shop.test','sent@example.org','Re: sent',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('630733ab532a32e0','881c675728073e20',1,'reply','the built-in model',1798212813777,'failed','support@shop.test','refused@example.org','Re: refused',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('d005f6feab7e20f4','1ab3f5981686d795',1,'reply','the built-in model',1798212813805,'unknown','support@shop.test','unknown@example.org','Re: unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('09685a4522d36a8a','8202050135481f51',1,'reply','a language model',1798212813849,'pending','support@shop.test','refunded@example.org','Re: refunded',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('e993d79c71d11732','8202050135481f51',1,'action','a language model',1798212813849,'done','support@shop.test','refunded@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refunded"}}',1,'refund 7',2,1,'refunded','a command');
INSERT INTO proposals VALUES('9bb647b44d709784','cff3d24d9872cbd9',1,'reply','a language model',1798212813881,'pending','support@shop.test','refund@example.org','Re: refund unknown',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('9c87ec495ab58496','cff3d24d9872cbd9',1,'action','a language model',1798212813881,'unknown','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund unknown"}}',1,'no answer',2,1,'refund unknown','a command');
INSERT INTO proposals VALUES('9554d9ceee4dcb01','1bde03e03ce7f10f',1,'reply','a language model',1798212813924,'pending','support@shop.test','refund@example.org','Re: refund rejected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('668130e76d978a9a','1bde03e03ce7f10f',1,'action','a language model',1798212813924,'rejected','support@shop.test','refund@example.org','','','{"name":"refund","args":{"cents":4200,"order":"refund rejected"}}',1,'',2,1,'refund rejected','a command');
INSERT INTO proposals VALUES('4886ed5aa87597c6','ba2820991ffe13c3',1,'reply','the built-in model',1798212813949,'done','support@shop.test','confirmed@example.org','Re: confirmed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('1cb0efcff1d7d046','b0b79beb029f8681',1,'reply','the built-in model',1798212813986,'void','support@shop.test','corrected@example.org','Re: corrected',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('ef7cd8071e5638a2','b0b79beb029f8681',2,'reply','bob',1798212813999,'pending','support@shop.test','corrected@example.org','Re: corrected',replace('In my words\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('dee028c8a4e0d09c','708b62a32f1d90e9',1,'reply','a language model',1798212814035,'pending','support@shop.test','half@example.org','Re: half approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('22f6be79c1ff6ac5','708b62a32f1d90e9',1,'action','a language model',1798212814035,'pending','support@shop.test','half@example.org','','','{"name":"refund","args":{"cents":4200,"order":"half approved"}}',1,'',2,1,'half approved','a command');
INSERT INTO proposals VALUES('759806fc4874f2bb','4e82c74c74824bd9',1,'reply','the built-in model',1798212814054,'void','support@shop.test','closed@example.org','Re: closed',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('0d3235efd26a8db9','e843118717085da6',1,'reply','the built-in model',1798212814068,'void','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('cb474aa3aa1a9b49','e843118717085da6',2,'reply','the built-in model',1798212814073,'pending','support@shop.test','reopened@example.org','Re: reopened',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('0ab749a1584328aa','0cff1774d589648a',1,'reply','the built-in model',1798212814089,'done','support@shop.test','in@example.org','Re: in Drafts',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('07eca4b5937ef81f','d1df6c36fd62a9a1',1,'reply','the built-in model',1798212814157,'executing','support@shop.test','sending@example.org','Re: sending',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('df18917018bd2da8','077b066b82e5c4b9',1,'reply','the built-in model',1798212814197,'approved','support@shop.test','deferred@example.org','Re: deferred',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'said the server',1,0,'','');
INSERT INTO proposals VALUES('5afa3d78409b7578','c6539655ca2c4a3a',1,'reply','the built-in model',1798212814233,'approved','support@shop.test','approved@example.org','Re: approved',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
INSERT INTO proposals VALUES('e1cc8f0e82e1d6de','503dc7ce4f54b1b3',1,'reply','the built-in model',1798212814261,'pending','support@shop.test','to@example.org','Re: to redraft',replace('Grüße,\nwe are on it.\n','\n',char(10)),'',0,'',1,0,'','');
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
INSERT INTO decisions VALUES(1,'1d4faed7a7792e87','2af115eb37e435f2',1,'approve','ann','',1798212813689);
INSERT INTO decisions VALUES(2,'13ccf0f82112dbd1',NULL,1,'reject','bob','a duplicate',1798212813732);
INSERT INTO decisions VALUES(3,'dbd8a1d74ff98d04','9c3f2a62fd809af8',1,'approve','ann','',1798212813751);
INSERT INTO decisions VALUES(4,'881c675728073e20','630733ab532a32e0',1,'approve','ann','',1798212813780);
INSERT INTO decisions VALUES(5,'1ab3f5981686d795','d005f6feab7e20f4',1,'approve','ann','',1798212813807);
INSERT INTO decisions VALUES(6,'8202050135481f51','e993d79c71d11732',1,'approve','ann','',1798212813853);
INSERT INTO decisions VALUES(7,'8202050135481f51','e993d79c71d11732',1,'approve','bob','',1798212813856);
INSERT INTO decisions VALUES(8,'cff3d24d9872cbd9','9c87ec495ab58496',1,'approve','ann','',1798212813884);
INSERT INTO decisions VALUES(9,'cff3d24d9872cbd9','9c87ec495ab58496',1,'approve','bob','',1798212813889);
INSERT INTO decisions VALUES(10,'1bde03e03ce7f10f','668130e76d978a9a',1,'reject','bob','too late',1798212813929);
INSERT INTO decisions VALUES(11,'ba2820991ffe13c3','4886ed5aa87597c6',1,'approve','ann','',1798212813954);
INSERT INTO decisions VALUES(12,'ba2820991ffe13c3','4886ed5aa87597c6',1,'confirm','ann','',1798212813968);
INSERT INTO decisions VALUES(13,'708b62a32f1d90e9','22f6be79c1ff6ac5',1,'approve','ann','she rang',1798212814040);
INSERT INTO decisions VALUES(14,'4e82c74c74824bd9',NULL,1,'close','ann','solved by phone',1798212814056);
INSERT INTO decisions VALUES(15,'e843118717085da6',NULL,1,'reject','ann','spam',1798212814069);
INSERT INTO decisions VALUES(16,'e843118717085da6',NULL,1,'reopen','bob','',1798212814073);
INSERT INTO decisions VALUES(17,'0cff1774d589648a','0ab749a1584328aa',1,'approve','ann','',1798212814096);
INSERT INTO decisions VALUES(18,'d1df6c36fd62a9a1','07eca4b5937ef81f',1,'approve','ann','',1798212814166);
INSERT INTO decisions VALUES(19,'077b066b82e5c4b9','df18917018bd2da8',1,'approve','ann','',1798212814200);
INSERT INTO decisions VALUES(20,'c6539655ca2c4a3a','5afa3d78409b7578',1,'approve','ann','',1798212814236);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
, priority INTEGER NOT NULL DEFAULT 1, turn INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO outbox VALUES('2af115eb37e435f2','<mailcell.669104091604735eed5cf9e92aca6ce8@shop.test>',0,NULL,NULL,1,0);
INSERT INTO outbox VALUES('9c3f2a62fd809af8','<mailcell.c0b2aa1140c2acf225269ef1fc3b0f85@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('630733ab532a32e0','<mailcell.5dd01f45c1ad0c4109b61f7cc7c44b29@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('d005f6feab7e20f4','<mailcell.cefe5cd5a942d04d18c7d76b9433d24b@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('e993d79c71d11732','<mailcell.42542b615243260d2ed175599f5c60c2@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('9c87ec495ab58496','<mailcell.34c8d0b139d59ff24b84c5c38d4a85e3@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('4886ed5aa87597c6','<mailcell.ef0ca1c04adb870bc3ce3422d5420190@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('0ab749a1584328aa','<mailcell.160dc1f9760464742b17a4587347fc78@shop.test>',1,NULL,NULL,1,0);
INSERT INTO outbox VALUES('07eca4b5937ef81f','<mailcell.581eb57ede335bcb753734b277a1a81e@shop.test>',1,1798216414172,'cd4b9775b0e5728b',1,0);
INSERT INTO outbox VALUES('df18917018bd2da8','<mailcell.939f93bfd0eeefafb27731354840be3b@shop.test>',1,1798216414218,NULL,1,0);
INSERT INTO outbox VALUES('5afa3d78409b7578','<mailcell.a451f8c664f1927558a5b541c7b0946f@shop.test>',0,1798212814236,NULL,1,0);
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
INSERT INTO audit VALUES(1,1798212813625,'ea86c97dfb547796','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"pending@example.org","sha256":"ea1071bc364f3b3f6e6d4e6bbb6bd99cede7b3a4ff58ce51f0761d2515107531"}','af7f22c0bcb2cb44d9e892845ed2bc3e','6b0a820a75cb87ea23e6b16d80ad5ef0887428d92cb2b3ebbdfc56fe13dd59f1','c229f7b4c6267a0371d6207e2d65abfaae6cadd4cb88418bdb1ae08cc4052fae');
INSERT INTO audit VALUES(2,1798212813634,'ea86c97dfb547796','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"suspicious"}','4a5ebc0624196aa820f4f4f9f09e40bd','56033803c9f747d6f31d6bc3842265cfc0bf0177765509eb597c9420791f7d1c','e2a12b1a41111cce13913e438980f5ea106febff5e2f0928ec6acc4125f30201');
INSERT INTO audit VALUES(3,1798212813636,'ea86c97dfb547796','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','2ce8d1da79cc5d44c5f3d0a734a099f2','aa2b5d373e601bb8dad8040e895c403b551f7d5d3b5e4e145965ef0c03b7060a','7a71f2f25e473fb523150247cf0e4ad332dba324df969733af669a34c6973bdd');
INSERT INTO audit VALUES(4,1798212813640,'a6461adcb60479ec','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"edited@example.org","sha256":"56939c0cdb13a9483155600b47ce434390289269a482fb87e332820557f42d58"}','287a67165231c2f55fa1df296f38b5a8','3e487a1fa44f41288c7980590cc0ea532014e2b0b52c21a39df307f928e988c4','8d5a84f3553a6534f3f313fd2cfef7450d4dc4ec5a861d08d605bcab1d25d2e0');
INSERT INTO audit VALUES(5,1798212813653,'a6461adcb60479ec','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','e7f14a806ff61332afd5f23c0a0710bf','c33fba6f987596bb915268feba795bc9e9b6959285d82c063ada2cb95aef1e2a','38d9ea2a4a2e1ce3c4a1b7f1c593ff07b8c63570e40f054473e3024dc0bddafa');
INSERT INTO audit VALUES(6,1798212813656,'a6461adcb60479ec','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','64f832a4ee38c125ae8ae2c410eead89','15e0a599edb6c6fb0af78d8f2af3855008c76da284c86fe073ff223225e64dd8','fa95734ff0e06fba93fe88c123263ce6ed0f41eb6fc00858b6622d97f2601980');
INSERT INTO audit VALUES(7,1798212813666,'a6461adcb60479ec','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','18baa6964d574a05e8955fbedff8783f','b127239f8425f8f1237905d7b2f6c70d9ea8e770db29b83b17a98986a2198fd7','65565e68ec651206844bd18da67d55d5b8d129f63d8fa43632e500d4370d41e8');
INSERT INTO audit VALUES(8,1798212813668,'1d4faed7a7792e87','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"0a919030289d41b4737d4cf0b49751f99a8620245e84baf206a491a53ea03350"}','d854985cd396bd54a6af8a83a030e0d6','cb4ce63aab727ba3cffe8e3eb1dc2173fdafe3c44d049bdcca64dd46b37fd70f','a87cbe4066f414f76e3be1daa0f5748f78bcc96aeddf24b5a9117a76e15b177d');
INSERT INTO audit VALUES(9,1798212813676,'1d4faed7a7792e87','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','24f7fe6f4b5789e899939dba9933e675','a11e89dde1bd5a413bc210970714f84190bb7b4a883f8b6701fd756ce3922f9b','b7db98822f957c5c2654de780a41535d531886835e5c861c2f2f3b189fb6f7d4');
INSERT INTO audit VALUES(10,1798212813681,'1d4faed7a7792e87','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d7cff5be22a51c8bd27eac403685f856','352360379554f4ad1dd56c7a683ddbeddebe9f316e4546011574f1de9579643f','db6a452f8b358940a913a55b90a81eb0d605ec0ed57475071c5311c8c875e612');
INSERT INTO audit VALUES(11,1798212813689,'1d4faed7a7792e87','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','aef63a45430b1c560768369669a85c84','558c51f26eb7fb871cd1a6348f0ed5c2d74afa572997a6b83973c2ec68c5e909','7cd2247ac264a391421873c38d2cada21fcd799d2d4a73c24ca8ab56a64c51e2');
INSERT INTO audit VALUES(12,1798212813697,'1d4faed7a7792e87','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','2f57cfc385980d2eaf4b5b7748be7ec9','078048f2dd32ff88546202a73f9daac1ad39b756110a9d97c8562c4c5cd6fd82','7bb55a990f3481d6b3e5024603aec192f149ac3e3aeeb2b52e757d02c59bcdb9');
INSERT INTO audit VALUES(13,1798212813704,'13ccf0f82112dbd1','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"rejected@example.org","sha256":"4b8ec37de3471d4b173cbe839b90f1ccee998304ca5a1190e7628e59bbdf5a76"}','29c5045dc88bc21de937f100b47c173b','105997d47d4752efad39983cc448260c7c9f61a36ed9161babe59303562b5028','c19533a349f0aa1dc339abb133caa05358a545d7478a60367c4ec5e28887f8e7');
INSERT INTO audit VALUES(14,1798212813717,'13ccf0f82112dbd1','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','3ef7b2f09087f454c9839acc61a08400','999df5bca92a0d2a5be9087192645e7508363d9cfdee0864ca7ae812d0b048bc','b5be289343024d56f54a5caa403b7ec57f909fa1b52ca0cd78d2aba7156df7e0');
INSERT INTO audit VALUES(15,1798212813725,'13ccf0f82112dbd1','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','dab364691ebdf479a0a13b4fa81cb0d9','53a03b8ac4e26e344e7c77ed315a33cb615152ae35f6963bbf5ed6f517e925e0','9a80ba79d1e9fb5f809f176ff5a64db89b861dbde7963a26c059354b40470edb');
INSERT INTO audit VALUES(16,1798212813732,'13ccf0f82112dbd1','rejected','bob','{"reason":"a duplicate","revision":"1"}','bca2e077d288362e30e60d482fb23e21','54c77249a6513c836848c9721e6e09595aef034818a3ea8abe2c87e48a138d08','ad11fd2d6a810e261b50e475abc627e8e32b4e528f0465d5c1bf71ef4b0c60a2');
INSERT INTO audit VALUES(17,1798212813737,'dbd8a1d74ff98d04','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sent@example.org","sha256":"bf308d1ea538b28572bd1ea44ee24661d40f7f414976ad957059e2b046749198"}','055689b8f55e386a947a9eb0a5d501f3','b02417e4df679cf1b7784e6fab9912b5446b0a1500608a2bd16ede3fb4fe260b','c75b6da49b6ac3f4c36448469922113c058281b43fbd29ecd4462728af69798e');
INSERT INTO audit VALUES(18,1798212813744,'dbd8a1d74ff98d04','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','5b14671c4cf1e210fb68eb8d5f5abc02','c98bee7664fa2accc2009df99037946ce111f3385f559a1a77bfc4f80029f5c0','364134de6507cfcfa0504a757dac1b3865535bd521d79044e31c4ecaad93a395');
INSERT INTO audit VALUES(19,1798212813749,'dbd8a1d74ff98d04','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','620c52a06fae71cd8c1612986406d666','44c0d52257b312e80e467d2aeef0ac383194086dcc4a694160d9494de6719a46','1249ca5ee807068646cb65063cd13682bf956aea2f9f776bd868b83edc26fc4f');
INSERT INTO audit VALUES(20,1798212813751,'dbd8a1d74ff98d04','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sent@example.org"}','c4e27c0ffb9643c919474784c0c2977b','a1be4d021ea2f587d2307351155ee4a0f224b213a046c57fdd261f65cce2bb3c','0af9e7425c1251a2483899a5834d912360bb567e481c3c12194d5271d0057421');
INSERT INTO audit VALUES(21,1798212813757,'dbd8a1d74ff98d04','sending','mailcell','{"attempt":"1"}','8a872a6f5c83ad1fc42102985dbcad13','4934f6ca8284ca6529552cf67fd94dd991de46a0f7301f7fa10353a75a6bb66a','3ea5089da18d938ef42aa30e817416ead5bb5e4d0cb33509b9c45766305e0b69');
INSERT INTO audit VALUES(22,1798212813760,'dbd8a1d74ff98d04','sent','mailcell','{"detail":"said the server","message_id":"<mailcell.c0b2aa1140c2acf225269ef1fc3b0f85@shop.test>","to":"sent@example.org"}','e9add7336f83da7355bdd051b6f378d1','e287da183dd0c7e9c878b305e739519ee610c0c262c1c204b24acb074aab4da6','42e5e5f1a75a3dea1a7983a4c27f5bdb11fa8fc59c44b10cc263638bd849305d');
INSERT INTO audit VALUES(23,1798212813765,'881c675728073e20','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refused@example.org","sha256":"556d52c97becc5d13fe420985cff430cca8fab04661dd9188238e91f8c4bbb5f"}','49a07bdcbf9b353f4282943db8e1db4a','ee554f3c6f73574ac1eec269b2b61332306630320ef6cd23d5855d87fb7ead47','2c1b27694eb2a18017da88297f0b868bd9d44a05abe72e287d783f8612e85aeb');
INSERT INTO audit VALUES(24,1798212813772,'881c675728073e20','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','624e211d47f477b73206d01f983bebb0','52cbcea058b8bc6834fb26120910dfeffae39a60dc2d29ba6b2e33ab13625a10','773ce0bb0c608af7988330a8c2199c26d9a69b3d24d022b41cd443ef3b034c7f');
INSERT INTO audit VALUES(25,1798212813777,'881c675728073e20','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','f692826348215c2f6581aa15f03c8c5a','aaeb27b238ac5d5bced950635c1ca74e9937e0742e537d8547fae25c76182061','c4d43d5da07caeb7993b9ba3d96bd21f6c45c530ef3091a1709a28517f2f629c');
INSERT INTO audit VALUES(26,1798212813780,'881c675728073e20','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"refused@example.org"}','9ab57f8f1662237f94dc847d8a3d09b0','ab92b57989d9cc87950de336048c67145ddada569de6b2be943abd6050160cf8','6fa5adaa2dd4876c031f642e6396aae7bcef68e125f8c11ddedbe74a56f0e3ed');
INSERT INTO audit VALUES(27,1798212813785,'881c675728073e20','sending','mailcell','{"attempt":"1"}','361c388a961f681b8de7636395d08154','24a0bdd67f7929df2ce724244c63d98adf9eeb055d5d371e15a1c492fc5e3244','a254b1cc08ec1688a052996a5c1277aafdc3690d898b1936435cd4a227d0b233');
INSERT INTO audit VALUES(28,1798212813788,'881c675728073e20','send_failed','mailcell','{"detail":"said the server","message_id":"<mailcell.5dd01f45c1ad0c4109b61f7cc7c44b29@shop.test>","to":"refused@example.org"}','1fa2e6835a1bad8c1ee16667958625c8','5bba45cf456532dfe812be988352caea05b357acf4444aecb55c05c8e664eea9','8c8741848a0ac782655864e8ac08be5e9b9bb349a0ed98b4fe789601974289a6');
INSERT INTO audit VALUES(29,1798212813793,'1ab3f5981686d795','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"unknown@example.org","sha256":"66b32c2b1d3d05dfb6b61287502d07e9aa67383e5e6ac9bc3ad5e15a77c015ca"}','04a7167e8dbb6e7b63a2e1542cdf7dc5','da17b8505cb63315a1a8fe0f309d7c97cfdebdf34b163aa2ba52f3a21f63bf12','ea2396dfab51311ccb95f7bacf43b5872cbb3dfee02592b0e30babab1a204300');
INSERT INTO audit VALUES(30,1798212813800,'1ab3f5981686d795','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','7aa625ee8b44823708cbb814922c6d6f','56cc1f0a9ef4360a4cc60e2abf0fb3f10927ae681aabc7c01ad7bab4a985a235','6b031f722fba4b8e2bf113b7757b3af45fb6810ad3f8cab53a175aa6d8a17ff0');
INSERT INTO audit VALUES(31,1798212813805,'1ab3f5981686d795','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','ce2732dab13c127da289fcbe43fec02c','71f46a0d52c3d28911f109ee1bc8c0d046e2a08ad00a5a70f9bc5ea5cd34153e','e30a269d55fc0df690227a0134f75fd29eda3e74d52af1bbbe3d75756b296671');
INSERT INTO audit VALUES(32,1798212813807,'1ab3f5981686d795','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"unknown@example.org"}','c91c9ab7204279914ccc8d4533a8a8ab','2428d0234f861ffb60d31f82753b0c2c6cb40828ca7c31980acda645a8d15445','486171c679a89fd779a09c2d7a24f8110cc4f6146a87b1114aac779e97683a6e');
INSERT INTO audit VALUES(33,1798212813816,'1ab3f5981686d795','sending','mailcell','{"attempt":"1"}','a62353d1201dc9ba8b26604ccc47c16f','e735bb0e2286893ddbbe2d1cf3800a5f771d2001665dd9b29157b4845f7b2e76','6e9f4802e3243e9e1bd77cae1aa60180fa4efacc25b6e5d607b8ecfcdf5bb429');
INSERT INTO audit VALUES(34,1798212813820,'1ab3f5981686d795','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.cefe5cd5a942d04d18c7d76b9433d24b@shop.test>","to":"unknown@example.org"}','539620f21db155cc43baac801d1ddc07','e88307509ff37d0a73c1e8381adc2b7f26afdc266cffe79f5691b9fd8d13aec1','cc77304dbc9427db3374eeb902549587c1cbf6cdb72629d11962a59031b3085f');
INSERT INTO audit VALUES(35,1798212813825,'0b5af8b79fefb104','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triage@example.org","sha256":"37439e8fa92d0ab2dae0f877564a50719fcf7dfb51194e482b1b4883bc737a55"}','0287f8ec1d3b65dd85ac498848bcc3bb','67e654e9385f0952832f1f2a97afe36dd52b52bcd9c885a75df5f4808e27f9af','7281cdfeb67395124e60b08090d60b7efc67424eb22e90d18356a2a7240f7e42');
INSERT INTO audit VALUES(36,1798212813833,'0b5af8b79fefb104','triage_failed','mailcell','{"reason":"the cell died"}','5788b7f60d2000cc61cea9d69be6532a','1806a70c288fc073227c7bdc94aa2c5ec7677d51344a97e7f7f35f8c64b77bee','1ffbc63bf35c30442a4f589e867c12774fc723f59fcfe343cf79a6db264bd5ad');
INSERT INTO audit VALUES(37,1798212813836,'8202050135481f51','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refunded@example.org","sha256":"65a5f3d0809082035a4fb230f1de4713861dfb8db1ed01e8d663f8ebd7973294"}','1fe51c3cef0f401fcb491b4cf0f29925','7cc15ef2647aea69b74f7c52e4dbc439394c1fa19948c517f6a3865a503f2533','1e08f99d2e2f81e6f3a6fdafa3c8975301803a526698f2258f712159b1ffe914');
INSERT INTO audit VALUES(38,1798212813845,'8202050135481f51','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','32e8440af50077430d669b41fca8b232','0b731fe341ed17c6b25f51e1a6f5b3aa424dd81a7b934c2d5f0fb6d7f69e3f6c','206c12a70b954c0a7e1479a541c4c71b22729d692dab5d53a2e4f1cd18b96a90');
INSERT INTO audit VALUES(39,1798212813849,'8202050135481f51','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d5d6bae67e1a034c50b49f7d12b194e7','6c3ccc83f93d2b056622427a92143a945d3d7134cf6a5fc47ca2da8a9c0de218','ce62559661873924c48664e90fc9b5f28c27a2074900b40c33f61add38b2793b');
INSERT INTO audit VALUES(40,1798212813853,'8202050135481f51','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','2dd25499d38f8cf29947570c17452547','473756cf4f841c8b438a58ce0b40c71bfc2979d6c8a6be1f3e3ebf085681baca','a8660d3954a5a2eb7941c44321535bbde75da4e652212bf31f66bd868fcb2cd3');
INSERT INTO audit VALUES(41,1798212813856,'8202050135481f51','approved','bob','{"action":"refund(cents=4200, order=\"refunded\")","revision":"1","to":"refunded@example.org"}','76a0de2d08283141fd6c88fb563fc2b6','d02374b636d83a7241579b3fa2c5d7a7a5b394d285921d204cd89fc396837790','ee4fb79e2e4b87eb6b9fd87f336885d07ebed73f67274d9c91f9408e49e22cbb');
INSERT INTO audit VALUES(42,1798212813861,'8202050135481f51','acting','mailcell','{"attempt":"1"}','84cc9fab383bc39ec37eb3e2d0eeaaa9','83788b7859649b5f77114c4df13714399e0a01eab621ee9833d14c25d89eeb47','ea6aa292b91003ed1a45f809d85c5fec4cc052d8dabf25fa3b167f7255493bf4');
INSERT INTO audit VALUES(43,1798212813864,'8202050135481f51','action_done','mailcell','{"action":"refund(cents=4200, order=\"refunded\")","detail":"refund 7"}','6f9d83c1785eb70c2603608f918df26f','adee3030da3e85c9710a158eb69f3111bb917b3082f492f303f9b558d3c70588','80524dd63d8645b385bbee32595072e07e55341f89f829890d5b74246bc23a27');
INSERT INTO audit VALUES(44,1798212813868,'cff3d24d9872cbd9','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"4d7c909b8cdf4e9468707ad6fad687bb98ae7896bb6a397b400181148650491d"}','2475cdd5f7ca7810030c1ff9d163e948','7ccb1f06dbcc0c56db028f5c626186acdff9d09988119d8e8fddf99f100e3591','51a54ce7c8300d68d568713a95f11dc55b7b12a41d59dfb8e30e462d4f18c55e');
INSERT INTO audit VALUES(45,1798212813876,'cff3d24d9872cbd9','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','8aa1759f895e7386344b4a929f8b6f8a','fa630edbcd9ea3d727b3ed634ddf22470e683c2d0afa5b9eb4596de0a8e63877','d4381047f3f4d05f32b157f535cf3726d5c11a5ffcfe7ef03c0d086ddf357f77');
INSERT INTO audit VALUES(46,1798212813881,'cff3d24d9872cbd9','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','c812d721b0e0f69aa8ca6ad32403908d','fa9eaade70738bd42332370d0fbcebaee8b1193d66452a02850157464b26a011','28dfaf30ed535cff89db9f209f1d291796c919e81f8f78cb0a5382b3e91d16c0');
INSERT INTO audit VALUES(47,1798212813884,'cff3d24d9872cbd9','approved_by_one','ann','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','160f070f03fb6c9dd8e3445bc1ae30c1','696bd5d3ca9275dceaa7901880569fdf3ceec9296b101c1df86ae1aaccdb1eaa','82346a3169e0f5cad46733be6e7311ecd3956ec6fe3bd3e41c354dd1be35c489');
INSERT INTO audit VALUES(48,1798212813889,'cff3d24d9872cbd9','approved','bob','{"action":"refund(cents=4200, order=\"refund unknown\")","revision":"1","to":"refund@example.org"}','51b254ae3cabd41f5df5902658a79cb5','b6fbe9bddee00f4632573291d4de108c932f51789ccd351dcdfcd10a187ff723','31a2acbf795cc782f9aaafa19f9896095ee77a8ceda1b01c38706b1463017afd');
INSERT INTO audit VALUES(49,1798212813892,'cff3d24d9872cbd9','acting','mailcell','{"attempt":"1"}','93db8b4760dfb9017fde679855b0b985','2075496ea98759da9e7dcf4263a863f4ba37d0a421d9f3b496575e4ca0f9a6f7','e3bc4e45970084cec1053eaccbf82103224867fcf17c80ff872541fd9d536014');
INSERT INTO audit VALUES(50,1798212813896,'cff3d24d9872cbd9','action_unknown','mailcell','{"action":"refund(cents=4200, order=\"refund unknown\")","detail":"no answer"}','32e46b8f7cc0ab8feffb6359810d8d07','2adcd84500c6e51d3d8b9bb55a6e00813544beb4a7cbbead920991128356ea84','8d94d99e44145deeb56aa5f3dc77f0fd0e0e0cae95f52063a48dad2906e76b8e');
INSERT INTO audit VALUES(51,1798212813909,'1bde03e03ce7f10f','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"refund@example.org","sha256":"f834efd14e2337c3b314c8df20d878e8219b51d597976294088cd79ef997deaa"}','18fd94629bbdfb5a2e3e17ede4605d7c','4ebcab8ea0edb8c3a23eeaaca90bd8a79f8a012c085f922464a9a00897f57ac2','1a3f48a9e3760c245f55b174688143423838281034703f1f84ba3688baf5235c');
INSERT INTO audit VALUES(52,1798212813921,'1bde03e03ce7f10f','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','07883547492facb4d132d3884004cf65','da8b801b6c5f5057b5378783f985645825b66988c10cfa41978fad5601f68450','ab62db652a0045bba712abc66a9cf12328d79dfca9cfda321cd9acb4c6bedc28');
INSERT INTO audit VALUES(53,1798212813924,'1bde03e03ce7f10f','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','60b4e9e4ba338bd6ba35fb482aa8077c','2b033fadd420f66b7fd16fca7a6ca9f4b2018374747da84b31a6a5e719fe220d','0b4acefe8e25828f2ac1076ce1e128cb972358874f34b1ae5c06733874b28c8c');
INSERT INTO audit VALUES(54,1798212813929,'1bde03e03ce7f10f','rejected','bob','{"proposal":"refund","reason":"too late","revision":"1"}','3ba121b36d1540a19b8292967dc7d502','adb2aa6fc6c533d1f370c6f84884dd4d179fa75807d4c7461f824cade4d2c409','b36d3d4d391a4e94666d9acc76a0429a684ab71627a45e8703b9c6bef2ff1bc1');
INSERT INTO audit VALUES(55,1798212813937,'ba2820991ffe13c3','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"confirmed@example.org","sha256":"b81cea5ba8c2d129efb31649942a471577cfba9ee2d73050ae59480ddd42ba2b"}','af419ad3ebb28af0cd2a86680ce8ccf3','cafaff8ba4379662656031a9b9073f692b627023e9e97cb4e2cf09066d1c6aa2','76088fe81f686d0bed682d9795367dfa7bcb389bb8a2163ea67a2b9e8d14fb2f');
INSERT INTO audit VALUES(56,1798212813944,'ba2820991ffe13c3','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','2b9cfce495e2fae4fe5ef0ea83b2a901','c69e8c4bc44812cca7cf6493c06d47d9f390fbf243ee2f8a61888bbf7334cac8','940147464952789ca8d8a37e44c77f4d57ba4d2fbd972a5bdb16acf27f2a0950');
INSERT INTO audit VALUES(57,1798212813949,'ba2820991ffe13c3','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','6b81bdab1d6154271f9f2e4097c1ec2a','f89f2b15082f41416bf26715ca264a9d9242fda456acee6843e104c2ad968070','c98f1ce90e091f1cbef7ca65d0066cee3ae790285f4d8b9badf369f91068e874');
INSERT INTO audit VALUES(58,1798212813954,'ba2820991ffe13c3','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','0d5fdfe35bbbc072f43461914df07f96','e18ca303460d0f774be598b42762375b881874265180608ab03609759be23ce8','30f31c6a01bad5fb4cdb9d7f863f1c29416fb19dbd118670469d230bf52e3502');
INSERT INTO audit VALUES(59,1798212813957,'ba2820991ffe13c3','sending','mailcell','{"attempt":"1"}','341cf02245f3aa2c6e1747385a9833f6','62ee417db63d66f8bbec642255ae001cfc22f6921d8c63c89d207da014a75a7d','b05829af8238d7a1aafad7d9195055f4298c0227c27c7e764823894244929621');
INSERT INTO audit VALUES(60,1798212813961,'ba2820991ffe13c3','send_unknown','mailcell','{"detail":"said the server","message_id":"<mailcell.ef0ca1c04adb870bc3ce3422d5420190@shop.test>","to":"confirmed@example.org"}','d8cf6378d020cdc47016dd19ffa337a4','dcac7d9759cd75d29736da17645d5093d9d87efbe5ac5b7111d2de1bb27ae035','12ab6ef8836353e391e829f2e44bbb3c291055c2bec6a2d171bedface5a747bf');
INSERT INTO audit VALUES(61,1798212813968,'ba2820991ffe13c3','confirmed','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"confirmed@example.org"}','835f8942691a467ebacc030f219deb1d','5769f0b78af3fc9db75db9a2543446b02f81d01bbcaa8837c675f1fb828714a9','1745a56f14651c9e1d6fd173ba7ba2c7428734104f8baa9d7f1d16a133d4c2c8');
INSERT INTO audit VALUES(62,1798212813974,'b0b79beb029f8681','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"corrected@example.org","sha256":"75754794541c41cd7e09ae80e5a5aea9e7ace5f9e7584108d6246e4dfa9a3e38"}','3ac6fa61c07d4c69afef09a81589f285','f13323e6b384d828974c29b9ebd7b57f193588d1209af184ae3dc9dd60d865de','59822010273a414987cec52996b0180bff651ceb238ea7b1da7836ab1ff8c4e1');
INSERT INTO audit VALUES(63,1798212813983,'b0b79beb029f8681','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','371c00b1732507d33bc976cf08a4d8f0','852f345a58aa92a3640510596c22dd3bf71cc8e545866bf7efe8ba8e250645da','0d0079df1a874d542fb3fba13c2bd0fc6e9a67381f2069472d71b75dabb85cf5');
INSERT INTO audit VALUES(64,1798212813986,'b0b79beb029f8681','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','73c31b6f8695050640664e761b446e0f','627db874e835cc9858395bd5ea97509df33a305d964e776f3a498b5ea44360e3','2db1e9430d47ef472b70f3fba074023bfa693996374242bba22c3a375d2b75c2');
INSERT INTO audit VALUES(65,1798212813999,'b0b79beb029f8681','edited','bob','{"body_sha256":"56d2647df1590cd309593d0c0f9b3ce082b74f2ba9098c8d6cf5f943c8588d3d","files":"label.pdf (6624d21d981c6657)","revision":"2"}','7e4910e9ca1ca69c6f8249f27a8ad70d','b5e04319eca1bbed5ade76fe5bb8e38f07bdb0706127014685f6b27fd3a3a9fb','0a8ed295bea9cf6a53e968a60258bf123ced6fdb30bb1349bedaca5eb9f69b92');
INSERT INTO audit VALUES(66,1798212814000,'b0b79beb029f8681','recategorised','bob','{"from":"refund","to":"invoice"}','28148d235f18abcad89935a1913ccce9','21a8294f52411f5d14275fd4402e1c17efcb09994d0ba8577f47a18b0a074e3c','756748703a631783119d83f498e55460892dbd5f9d5315bd0cf453dacf147f6a');
INSERT INTO audit VALUES(67,1798212814012,'028631314615b0bd','imported','ann','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"old@example.org","sha256":"0eba4e9d6f8bbc88fca29110083e25d232ca8de009a42907ea106e67186d30a5"}','0ac3800e77273a9b7eb2549b22bf68a3','395d386142fb5f1f8f72114fb8f1cc4de7a5fef530f20efdcd98166387d24c28','9efb35ad9333d1588ff1aba7309b56374996d88e9053a724f2a7a8d251f8b0aa');
INSERT INTO audit VALUES(68,1798212814021,'028631314615b0bd','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','1da5e3ae48ddf5121437ee64e61bcb62','391e1f9529ace571c375a5d70cb5aa2b04c03e671ce7b82a9bcc719cfbcb5c46','e1e75d02676dc743f6f2aea3dbf5dfbaf22e6134cee162b321a5c41e5caa0dd4');
INSERT INTO audit VALUES(69,1798212814023,'028631314615b0bd','triaged','mailcell','{"by":"the built-in model","cell":"c1","draft":"no","revision":"1"}','ceec124a8d7efe294f9f02d85ab16149','8501baefbb2eccdfeee6f965443f87960aa173d0c902e6e95c0da39fda55b3f8','f3c7b5e43e70d140ed08a5db6ce1876a5776a9d19315f1b010f6b69a4b8e1a36');
INSERT INTO audit VALUES(70,1798212814026,'708b62a32f1d90e9','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"half@example.org","sha256":"34e2153df1c409a05597591fa62f6f227f98c7fcd9f4f4b3897da4df50bbb692"}','2d079a3b754512c270910f29fde66bf3','49db8f74be81ff320c8583cfff19277ff0068853c1612491b3e3c119f0fbe2bd','d64af65369bd44c39aab62a4464bfa321b59ced2e0aaeb639424f5d75ef00713');
INSERT INTO audit VALUES(71,1798212814033,'708b62a32f1d90e9','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','da63da3453495fdfb2921c5bc3ec9bc1','f14062e9e920498a5cb0ab39e51c53727905109c6c3bd21f50c6182820a25caa','434f1425e9daf1bc94d3c8daaed0e665c27f4c03b517e750b9550bd7db27a719');
INSERT INTO audit VALUES(72,1798212814035,'708b62a32f1d90e9','triaged','mailcell','{"by":"a language model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','9939daa6c5167c721a7c0efd5fc69e79','e425816171523579ecce3b49232f6fa5c5737df18ee9580b9ab73003a69ca690','ddf30c40c6f607983b68469b5dcc7274b5b695c73296b9cf36727e38fcae2b52');
INSERT INTO audit VALUES(73,1798212814040,'708b62a32f1d90e9','approved_by_one','ann','{"action":"refund(cents=4200, order=\"half approved\")","override":"she rang","revision":"1","to":"half@example.org"}','4deb779ce0d9d8199d5266fbfc45cac5','85dc7fcf20dff6b77d64aee74722ab4126a418c07b3fb7c978c60b253f37b32c','be30f6f152caf098acf3b710f5c152fd8c4f75284603a4f40d20f19f6bbfdfd1');
INSERT INTO audit VALUES(74,1798212814045,'4e82c74c74824bd9','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"closed@example.org","sha256":"dd1c35ce9cd6fbb17090135686ac67bf1898a39501f0bc90b6f8cfd6ea0ab2bf"}','422600564ba84f258106e62ba1ddaf6a','212fbde3235d76d3fcca6c3d76112cda85f1bbf560fc495f0d622e0d0b21ec86','9c9ebdca726cfeada58b2f7a205c4d0ce5b0b256ade2b8828b8d43b75c0f1686');
INSERT INTO audit VALUES(75,1798212814048,'4e82c74c74824bd9','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','3fe318a3aac3451226cbd04125e116e2','8d0c71ac314d3a2f0a31428dba66710fcac6a43fef21babee784ec8430812b21','1a805a3bf68d0e2bb767d4dbebe1835e148f07d1f4df1a4f9c108160b46161d0');
INSERT INTO audit VALUES(76,1798212814054,'4e82c74c74824bd9','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','979cc027a30ab17970c31a619f5b5172','23ebf4c09dfe6f3d3d5570edaae326118782f234befbf745443681551b551a93','b9519cbde504587d7bba766a9a66e8c9ecbf73fba688a0fb75f6b43749d9cc9d');
INSERT INTO audit VALUES(77,1798212814056,'4e82c74c74824bd9','closed','ann','{"reason":"solved by phone"}','4d0c8abdbc24b751610bf4a073de0e3f','4ce3b5b01be7b48362f31110c24231f17cf06d700bb027a2f939285d0adcea74','24c4045eb01f06920529da13c53c98a1d2314b11b079fb2daf778ec677da12fd');
INSERT INTO audit VALUES(78,1798212814059,'e843118717085da6','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"reopened@example.org","sha256":"0e2b7578af7b5148b87541b6fc776ce2270c6e40072191fa4f977ef71cce00f3"}','f0a7886c58038eb6fd89e8ea26a65317','62b828801edc06d46b262557e52baf2fbc47bbb52e88641b5d2bd30a65d68440','a0fa2e2bc49784d0c2ef1a67546bb08215d69d5726673dcf0886a68e6bb98954');
INSERT INTO audit VALUES(79,1798212814062,'e843118717085da6','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','112d8ad3277a5fe6bd31ae1fe0c849b0','342e9fe1cb136c35e3dfb3e35bc97bf90e9c234e3256c01d3b9ec62137e4826c','e307362817ced37608dd09f11044f4a037996d1cf45287cfdf1e4f2ad77ea890');
INSERT INTO audit VALUES(80,1798212814068,'e843118717085da6','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','a50bacde6a349d143c34d204ce4a8306','3715929512daeb413261dbc84fac0ca8beb3d53b8ea9255ed09b2519a1524a9f','afbdf8a8985bb49528670e2c302602c1cde111463264ccbe1296defc5d68fe05');
INSERT INTO audit VALUES(81,1798212814069,'e843118717085da6','rejected','ann','{"reason":"spam","revision":"1"}','d0c3298c36f6bc2ce0a15892b0e4b80b','d84e23ecb606737b73c4212a51b1a9372ec726f4091a23ab0d7ae41c94c8be6d','23c15ae74a62851e1356bd92fe57d8b5a04dd9dca4b9e1303b85918c435506b9');
INSERT INTO audit VALUES(82,1798212814073,'e843118717085da6','reopened','bob','{}','eac086ab1e479eb950ea43c9dab33017','af4ea1f61750fc3a0d8683336b9447a7b4d521e26ff3b048f3982d3c70c8577f','7a87c2396f0d96551a2c3f0e97701e98d8a560effba10f22fcb01cede5a1d6b9');
INSERT INTO audit VALUES(83,1798212814076,'0cff1774d589648a','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"in@example.org","sha256":"f38d5f88b5abe1ab5c8155c085ce937fcbf973d80a9e8c9d3d0f840bbb312e96"}','eef0bfeff5875da921fda053af26b907','28023256c810c663021f8daeac6bee36ef8ed8da9d69419f710e9dc3ad66b393','72c178b86ec7d4b6b09bc94280250f20ad22bcb4263cbf4660e2f4982d93324d');
INSERT INTO audit VALUES(84,1798212814084,'0cff1774d589648a','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','58097161c1535e421230d934c883aad2','e6302ac7c65bd73fab737ed1ab2b8707c9628546b6b85352bfbbf56d8e9c0407','0ca3590688fcbc53f9a607f3a62d1fdd0932263255b18a62f4b454465d2571d0');
INSERT INTO audit VALUES(85,1798212814089,'0cff1774d589648a','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','440584fb0b7e4ebe3983ec0b34d303f6','3cc6d350808d2b74adac35f367fbb3ef5fef9f28d69c575af90d5e7072e9441e','47feedfa4d0bf4de339ac33759b59eee188cbdccddf31f3fe45a6013f19d1400');
INSERT INTO audit VALUES(86,1798212814096,'0cff1774d589648a','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"in@example.org"}','354f421a641ee65b8c3b27e4fb53dc20','a1354af6ef36c47cd6d38d71b3fbd95723ca33eb79c7c505982b14f9aeec9c10','0d2256c5287cf0abf1811eee6739c1247258d2193b1044a0cd16ac1316eeaebc');
INSERT INTO audit VALUES(87,1798212814101,'0cff1774d589648a','sending','mailcell','{"attempt":"1"}','31b092d6c5bd22c56b841ce6145e3d11','97a64116f16b3ddf0dce3e149831ae16d3f70ea52cc91db4149805a099ff9733','4e5ab5031c39044a14c0f3ecb978371a1b2b6c99642fe5a80df0bcf76ac2c2d2');
INSERT INTO audit VALUES(88,1798212814109,'0cff1774d589648a','filed_in_drafts','mailcell','{"detail":"said the server","message_id":"<mailcell.160dc1f9760464742b17a4587347fc78@shop.test>","to":"in@example.org"}','8b1afccf0f8c00f8a83723b76d18d4eb','a938e1781b6eacba90b07363dd836650e437de91c0360f41d7cd78997f6b12e3','392bc99be3bd818683495455c72073fbbd6b1e2478d1fc211628b9186c1a2aa1');
INSERT INTO audit VALUES(89,1798212814117,'','exported','ann','{"rows":"3"}','10faa08ff07f8b8681696795df5343c6','d435675f458691484af2eb3cab6050d4f972e54cefcb85872180b428e3ab22a3','12b1dbaca122093cccf40d063f7fe4747b04dd42b457cb64e018b0784f8f3cd1');
INSERT INTO audit VALUES(90,1798212814121,'','account_added','root','{"account":"ann","mailboxes":"support@shop.test"}','42d2c4387814751c511293f774060085','4d7a74f248df42fc19289d74eac74733c3bab9ac3b06a809a8f87c0b2ff7c0e8','38f5faecf32785555986a3e9435f982e5a5376e9d9bbfcaaa6a0c0053d7b5d99');
INSERT INTO audit VALUES(91,1798212814132,'','logged_in','ann (web)','{"client":"127.0.0.1"}','de400b06ed765edb357d27d99f98f7f6','835257f70ee6ba0d36cbaa18345f4ca6c791723de8754660be16ba261562bf90','a2874864ef8a6b446cb7b6ecd791c6230e23279e394d9c62812efccd99a1e004');
INSERT INTO audit VALUES(92,1798212814137,'d1df6c36fd62a9a1','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"sending@example.org","sha256":"3b74ace8e527e3c3e5806455b2dcffde7821282f8140fd1053ddb4feab838bcb"}','81fceb319ba6591f6d0ee738e64fb68e','277b9b397beecb2a157def912e339ee2d891f07f057a69efcebbaf6a88359116','eecdfc5819af90ed30c5ca67ece6305a4163ccf2ead2cd3381e80782d475d9e9');
INSERT INTO audit VALUES(93,1798212814152,'d1df6c36fd62a9a1','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','8b589cf14a760d498481c00c4ec93646','c5862ddf4f4e70144fe0e3b8d41c72cfba29e2d6f12a4fd79525e1bc7fbe3b33','4d57702330fed4ed17cb474d867bc4f5ca29858c1c8d8b936042a93bfabaf1c5');
INSERT INTO audit VALUES(94,1798212814157,'d1df6c36fd62a9a1','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','c8aa75cd29747bf93b41351c1708561f','f7683c9b82db1e391984bde03a55a723b2019680ec6e7d775c74ba44d4936f9f','3e579ed7b788094da540676d28b55ed8daec0cb696b906afa66fa2b3970da58e');
INSERT INTO audit VALUES(95,1798212814166,'d1df6c36fd62a9a1','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"sending@example.org"}','84e740e3e57694b33f97707de0cdec23','265d07e22334abd140f50bf7f4420c86319d545dc5d580ca0b378bde27e96b2a','732c040b26f3fe6b53651ce5afc983224188a920abc9c5d5a36788d479f4301f');
INSERT INTO audit VALUES(96,1798212814172,'d1df6c36fd62a9a1','sending','mailcell','{"attempt":"1"}','274992a9ac40441722749fa8a05b1a95','aa06bee4adfdaead669983feb7a1da5f29ee5a2ea3bb654050d4bfa25277df5a','53114f75176ebd42bc5c7cc723377b716080aa961cc4089ffe85a9d57bfdeb24');
INSERT INTO audit VALUES(97,1798212814180,'077b066b82e5c4b9','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"deferred@example.org","sha256":"5c48b4c31bdeb7f6017c2861c3d263426fcf68998fa0b3c96a6b480d38a89644"}','6f316be66028df8bf5b6ba274c98d86e','d7a616dd26b147bd994535e77d01042fb1d2654264bddcf904f36ca44ee3061f','4bdf28518ff698302db6d66c1972fbce45d1f14e45dd83a85628d38dcc63a368');
INSERT INTO audit VALUES(98,1798212814193,'077b066b82e5c4b9','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','427c9ecefae978ddda3c3f4f2cee729f','77bf72e7d1cf3950aed288cb2f770e2b79fb3dd96fe0a1b2b7ed63d39319a4e2','fda1bcbd667355c511dde8dc63107c9fb4fefae199d2ffdc043a05f694db7dd5');
INSERT INTO audit VALUES(99,1798212814197,'077b066b82e5c4b9','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','328083757007cc700248753ca703c615','755441ea3e30517f9b83d58f7a742069eb6c128c2f7a218a4befcb1461fe5a7d','bc5bde99f977370a1263c3c94199c066d5528ad73483e7b27a5a5fbf911013c0');
INSERT INTO audit VALUES(100,1798212814200,'077b066b82e5c4b9','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"deferred@example.org"}','380bfe663e7397be9005d2743185dc14','a50900d44c8a617c23ebe8ecb27b462ecdb4870dc09f8cf7597905315ba71cb2','9cf20a087d7a2cbf26909c4b2fa9d539171070fc4aa3abcd527b8f298aa05289');
INSERT INTO audit VALUES(101,1798212814208,'077b066b82e5c4b9','sending','mailcell','{"attempt":"1"}','c071adb42c63f1e9555f8acdf256b2c9','e4ce68ad7005fc6e2923f7840fdff99a0a5e9182e0f6546fa9277a06cf8317e6','a6ab04e1c1d4f0984b057a1f716f4ab2435549d11eb3152ae9ca7a20d357c73d');
INSERT INTO audit VALUES(102,1798212814218,'077b066b82e5c4b9','send_deferred','mailcell','{"detail":"said the server","message_id":"<mailcell.939f93bfd0eeefafb27731354840be3b@shop.test>","to":"deferred@example.org"}','d1612190ba7187932fb2f916bb62a596','9dfaa787a96a69801250a1b331efe15e4c5fce641bef2453c65c1b41f9f06018','0bcfa2ad6cef8c5be8708b365d9651258a0b03e06008999f4cfe7406e62740b1');
INSERT INTO audit VALUES(103,1798212814221,'c6539655ca2c4a3a','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"approved@example.org","sha256":"4459612de2ec4c503f64037e775538dc1c0e6fcb2bda2bdaddcaf849b43c035a"}','0ad63d0633ea91a661d97af73b8a5623','6833265deae30ca8590504ed0639f6842af4af1ccd952beeb2ff43734653e7c1','e9390106368b173620448f08b250083dd9a0581e04b0c45798215499f5be4309');
INSERT INTO audit VALUES(104,1798212814228,'c6539655ca2c4a3a','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','7a3c3cc1746ba3ccee231ba5f65a9cc0','75efad817ff2bef4e9a604473fbbf56d54040a1ee99294cfea1692d0759c5a8b','a21b3e01a695c97188948cf49cb193a1a90865831d8355110c5d32eb781478c3');
INSERT INTO audit VALUES(105,1798212814233,'c6539655ca2c4a3a','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','d3e3d9c7012bf591d369029117f74b43','d162641c68c0c0ffdbf03986a1a05c38588f596011f8f835a084257e11de1049','20e8576297665484fdc5a0d36a355889c5dc4b2d7c7524a874ff5598b644d45c');
INSERT INTO audit VALUES(106,1798212814236,'c6539655ca2c4a3a','approved','ann','{"body_sha256":"cc341a024459bbaaff3175c460da7c7236e29ae3722d36233176bb8f7a280f17","revision":"1","to":"approved@example.org"}','8c1e46e4cb31c5172a37b40970ffdec7','cb756df8d540ec022c2023eaaf7896018e90cd8d51079f20412845ab7d19b697','8173d5f59ab6f4fe9c114b51c09962d439d827d92ee7846b4a1d90a9e1ed03c2');
INSERT INTO audit VALUES(107,1798212814241,'503dc7ce4f54b1b3','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"to@example.org","sha256":"13abcf3ee5bce43c42a7711c44b39d27e2f4d74b5ae04733f4be75670dab539c"}','d0745426ed51dd95a75a5e72f468e080','1b8a6e7f0711a016dd917527bba98ce2f595bc994c523507311298b29c171925','84983b8a1541d0d51fb4a965d71773655515df7bf453309f1e3779b21df1a92d');
INSERT INTO audit VALUES(108,1798212814257,'503dc7ce4f54b1b3','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','846cd0a00d621afec4b697bc2f97c063','16f42c6ad84689c0200440a1e8c1faf5160f114c4037c8688cda488e3cfd4cd1','0e7fe41c6cd0228b0bf5fe20df5f06e755d525cba59380e98d5192d75ae49cab');
INSERT INTO audit VALUES(109,1798212814261,'503dc7ce4f54b1b3','triaged','mailcell','{"by":"the built-in model","category":"refund","cell":"c1","draft":"yes","revision":"1"}','981786b996daec7e8dd4cddd087e2f32','4812d2dafa460eb73ae839f6eb22f00dbbc4bae4ab07cef6c6f72b83971d31e9','2bb840167660dc38ff3d4f45296de700fcae6bbce6d6d729bc03e7017b640e5b');
INSERT INTO audit VALUES(110,1798212814264,'d3631e7608b7231b','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"triaging@example.org","sha256":"108fa30f26276d447ab4ba61b90a19db8a9f6dec2f033f5836e052e56b8b97e2"}','74bfa6c25f0365abcdd8cb3b96886b48','258761e32660ba458ff4017937a48d8e003ede2cec0f69895d10674a58570a81','f719aaf69547d41475805219f92245a8f356464638cde9d43773ca1fc3e5cf48');
INSERT INTO audit VALUES(111,1798212814273,'503dc7ce4f54b1b3','redraft_asked','ann','{"hint":"shorter"}','c60c6e164e84d3d9d2f1fc5d56ced2f0','56cf2dcd5d9c5ae27d6ac711592db8d9df3645120d005c139bb5c6a0e83516b7','26a583cd79e59b52a5609b8b6e8ca85fce749b5e9a723c952ba07e7124aca914');
INSERT INTO audit VALUES(112,1798212814276,'619e74c03c19e683','spooled','mailcell','{"mailbox":"support@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','42633d555bfc1d6f4a82c198c3a0db8c','7331c644871ab8cc8d74fb15f9c5ca424d5eee0b3e912eff5a7d0cd4138b748c','6ed1ccfdb28377e0cf3d754162ed696307811bc69a8cb4c9de53e7d635315c76');
INSERT INTO audit VALUES(113,1798212814281,'619e74c03c19e683','redelivered','mailcell','{"queue_id":"4A1B2C"}','9d167df955fb196c8b77a59830d6653d','e28f4a2fc0f4120b8316d2c9b471e67827b158c0ffbcfd980dd13c65d80bfa41','4a8ab46c1925c15c0bb2d108308baef47af05e9c13d6c3eca470137f4c640759');
INSERT INTO audit VALUES(114,1798212814284,'c9abf4b22bd038a3','spooled','mailcell','{"mailbox":"invoices@shop.test","queue_id":"4A1B2C","sender":"spooled@example.org","sha256":"516801177d3e5f33d272ab00bed78345513a2cab6e559fc8b723b4d682e5d34d"}','407504cf7d19dd91294569b911cf3fee','7c9952166aec2748f86356cc321c6a2ac9ac3f6e7b8acacae27ced9041807882','0aef3f2adfcd0115769380312c18817a1548ac52a18e71f8c9885f946d399317');
CREATE TABLE excerpts (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  text TEXT NOT NULL
) STRICT;
INSERT INTO excerpts VALUES('ea86c97dfb547796','Where is it?');
INSERT INTO excerpts VALUES('a6461adcb60479ec','Hello');
INSERT INTO excerpts VALUES('1d4faed7a7792e87','Hello');
INSERT INTO excerpts VALUES('13ccf0f82112dbd1','Hello');
INSERT INTO excerpts VALUES('dbd8a1d74ff98d04','Hello');
INSERT INTO excerpts VALUES('881c675728073e20','Hello');
INSERT INTO excerpts VALUES('1ab3f5981686d795','Hello');
INSERT INTO excerpts VALUES('8202050135481f51','Hello');
INSERT INTO excerpts VALUES('cff3d24d9872cbd9','Hello');
INSERT INTO excerpts VALUES('1bde03e03ce7f10f','Hello');
INSERT INTO excerpts VALUES('ba2820991ffe13c3','Hello');
INSERT INTO excerpts VALUES('b0b79beb029f8681','Hello');
INSERT INTO excerpts VALUES('028631314615b0bd','Hello');
INSERT INTO excerpts VALUES('708b62a32f1d90e9','Hello');
INSERT INTO excerpts VALUES('4e82c74c74824bd9','Hello');
INSERT INTO excerpts VALUES('e843118717085da6','Hello');
INSERT INTO excerpts VALUES('0cff1774d589648a','Hello');
INSERT INTO excerpts VALUES('d1df6c36fd62a9a1','Hello');
INSERT INTO excerpts VALUES('077b066b82e5c4b9','Hello');
INSERT INTO excerpts VALUES('c6539655ca2c4a3a','Hello');
INSERT INTO excerpts VALUES('503dc7ce4f54b1b3','Hello');
CREATE TABLE corrections (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  category TEXT NOT NULL,
  actor TEXT NOT NULL,
  corrected_at INTEGER NOT NULL
) STRICT;
INSERT INTO corrections VALUES('b0b79beb029f8681','invoice','bob',1798212814000);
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
INSERT INTO reply_files VALUES('debce927e1a8b894','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('58ff172cf65efcfb','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
INSERT INTO reply_files VALUES('ef7cd8071e5638a2','label.pdf',5,'6624d21d981c6657e39c887f34e01b3db7ab5131937d598e39b589bde09a690e');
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
INSERT INTO mentions VALUES('ea86c97dfb547796','account','DE89370400440532013000','pending@example.org','example.org');
INSERT INTO mentions VALUES('ea86c97dfb547796','invoice','inv7','pending@example.org','example.org');
CREATE TABLE accounts (
  name TEXT NOT NULL PRIMARY KEY,
  password_hash TEXT NOT NULL,
  mailboxes TEXT NOT NULL,  -- one a line; empty for all
  created_at INTEGER NOT NULL
) STRICT;
INSERT INTO accounts VALUES('ann','not a real hash','support@shop.test',1798212814121);
CREATE TABLE sessions (
  digest TEXT NOT NULL PRIMARY KEY,
  account TEXT NOT NULL REFERENCES accounts (name),
  expires_at INTEGER NOT NULL
) STRICT;
INSERT INTO sessions VALUES('3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0','ann',4951812814132);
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
INSERT INTO tallies VALUES('timed_ms','draft',271);
INSERT INTO tallies VALUES('timed_ms','restore',1281);
INSERT INTO tallies VALUES('verdicts','clean',20);
INSERT INTO tallies VALUES('verdicts','suspicious',1);
CREATE TABLE timings (
  seq INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  stage TEXT NOT NULL,
  ms INTEGER NOT NULL
) STRICT;
INSERT INTO timings VALUES(1,1798212813636,'draft',11);
INSERT INTO timings VALUES(2,1798212813636,'restore',61);
INSERT INTO timings VALUES(3,1798212813636,'cell',35);
INSERT INTO timings VALUES(4,1798212813656,'draft',16);
INSERT INTO timings VALUES(5,1798212813656,'restore',61);
INSERT INTO timings VALUES(6,1798212813656,'cell',35);
INSERT INTO timings VALUES(7,1798212813681,'draft',13);
INSERT INTO timings VALUES(8,1798212813681,'restore',61);
INSERT INTO timings VALUES(9,1798212813681,'cell',35);
INSERT INTO timings VALUES(10,1798212813725,'draft',21);
INSERT INTO timings VALUES(11,1798212813725,'restore',61);
INSERT INTO timings VALUES(12,1798212813725,'cell',35);
INSERT INTO timings VALUES(13,1798212813749,'draft',12);
INSERT INTO timings VALUES(14,1798212813749,'restore',61);
INSERT INTO timings VALUES(15,1798212813749,'cell',35);
INSERT INTO timings VALUES(16,1798212813777,'draft',12);
INSERT INTO timings VALUES(17,1798212813777,'restore',61);
INSERT INTO timings VALUES(18,1798212813777,'cell',35);
INSERT INTO timings VALUES(19,1798212813805,'draft',12);
INSERT INTO timings VALUES(20,1798212813805,'restore',61);
INSERT INTO timings VALUES(21,1798212813805,'cell',35);
INSERT INTO timings VALUES(22,1798212813849,'draft',13);
INSERT INTO timings VALUES(23,1798212813849,'restore',61);
INSERT INTO timings VALUES(24,1798212813849,'cell',35);
INSERT INTO timings VALUES(25,1798212813881,'draft',13);
INSERT INTO timings VALUES(26,1798212813881,'restore',61);
INSERT INTO timings VALUES(27,1798212813881,'cell',35);
INSERT INTO timings VALUES(28,1798212813924,'draft',15);
INSERT INTO timings VALUES(29,1798212813924,'restore',61);
INSERT INTO timings VALUES(30,1798212813924,'cell',35);
INSERT INTO timings VALUES(31,1798212813949,'draft',12);
INSERT INTO timings VALUES(32,1798212813949,'restore',61);
INSERT INTO timings VALUES(33,1798212813949,'cell',35);
INSERT INTO timings VALUES(34,1798212813986,'draft',12);
INSERT INTO timings VALUES(35,1798212813986,'restore',61);
INSERT INTO timings VALUES(36,1798212813986,'cell',35);
INSERT INTO timings VALUES(37,1798212814023,'restore',61);
INSERT INTO timings VALUES(38,1798212814023,'cell',35);
INSERT INTO timings VALUES(39,1798212814035,'draft',9);
INSERT INTO timings VALUES(40,1798212814035,'restore',61);
INSERT INTO timings VALUES(41,1798212814035,'cell',35);
INSERT INTO timings VALUES(42,1798212814054,'draft',9);
INSERT INTO timings VALUES(43,1798212814054,'restore',61);
INSERT INTO timings VALUES(44,1798212814054,'cell',35);
INSERT INTO timings VALUES(45,1798212814068,'draft',9);
INSERT INTO timings VALUES(46,1798212814068,'restore',61);
INSERT INTO timings VALUES(47,1798212814068,'cell',35);
INSERT INTO timings VALUES(48,1798212814089,'draft',13);
INSERT INTO timings VALUES(49,1798212814089,'restore',61);
INSERT INTO timings VALUES(50,1798212814089,'cell',35);
INSERT INTO timings VALUES(51,1798212814157,'draft',20);
INSERT INTO timings VALUES(52,1798212814157,'restore',61);
INSERT INTO timings VALUES(53,1798212814157,'cell',35);
INSERT INTO timings VALUES(54,1798212814197,'draft',17);
INSERT INTO timings VALUES(55,1798212814197,'restore',61);
INSERT INTO timings VALUES(56,1798212814197,'cell',35);
INSERT INTO timings VALUES(57,1798212814233,'draft',12);
INSERT INTO timings VALUES(58,1798212814233,'restore',61);
INSERT INTO timings VALUES(59,1798212814233,'cell',35);
INSERT INTO timings VALUES(60,1798212814261,'draft',20);
INSERT INTO timings VALUES(61,1798212814261,'restore',61);
INSERT INTO timings VALUES(62,1798212814261,'cell',35);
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
PRAGMA user_version = 4;
