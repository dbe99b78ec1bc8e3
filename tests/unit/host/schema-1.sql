-- A queue as the first schema's code wrote it, dumped by sqlite3.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE mail (
  digest TEXT NOT NULL PRIMARY KEY,
  raw BLOB NOT NULL
) STRICT;
INSERT INTO mail VALUES('d6630cd048fc499c6865ea141d064415bd532c2b9c35f134acb174f784cfa540',X'5375626a6563743a204f726465722034383232300d0a0d0a48656c6c6f0d0a');
INSERT INTO mail VALUES('986b2c4457f259b1b4eaf40873081acba9aa9293a9098c4527c37ecba9f9b991',X'5375626a6563743a204f726465722034383232310d0a0d0a48656c6c6f0d0a');
INSERT INTO mail VALUES('49845e506feb57e3c9575fb7351bd236a907572a1420a974604805f09715e5e0',X'5375626a6563743a204f726465722034383232320d0a0d0a48656c6c6f0d0a');
INSERT INTO mail VALUES('41aee1707faf74264072f785e319cb8297a476931e1faf536f8617b6f97cb428',X'5375626a6563743a204f726465722034383232330d0a0d0a48656c6c6f0d0a');
INSERT INTO mail VALUES('92e1faf1541d628745836c5a467d0229b911a559d2b89904fa1f73101615057e',X'5375626a6563743a204f726465722034383232340d0a0d0a48656c6c6f0d0a');
INSERT INTO mail VALUES('38a26fe052c89f1d0ee005bfb2e146d2cf5df8cf8827085a28dd5e8eae58a6d9',X'5375626a6563743a204f726465722034383232350d0a0d0a48656c6c6f0d0a');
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
INSERT INTO messages VALUES(1,'47b027c159da1938','support@shop.test','0','d6630cd048fc499c6865ea141d064415bd532c2b9c35f134acb174f784cfa540',31,1798192270264,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48220','<0@example.org>','','person','Buyer@example.org','support@shop.test',1,'','done');
INSERT INTO messages VALUES(2,'830f491611c7a7b4','support@shop.test','1','986b2c4457f259b1b4eaf40873081acba9aa9293a9098c4527c37ecba9f9b991',31,1798192270277,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48221','<1@example.org>','','person','Buyer@example.org','support@shop.test',1,'','approved');
INSERT INTO messages VALUES(3,'0e95cee9fddca3fd','support@shop.test','2','49845e506feb57e3c9575fb7351bd236a907572a1420a974604805f09715e5e0',31,1798192270286,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48222','<2@example.org>','','person','Buyer@example.org','support@shop.test',2,'','pending');
INSERT INTO messages VALUES(4,'440bcccf8eebd2f2','support@shop.test','3','41aee1707faf74264072f785e319cb8297a476931e1faf536f8617b6f97cb428',31,1798192270301,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48223','<3@example.org>','','person','Buyer@example.org','support@shop.test',1,'','rejected');
INSERT INTO messages VALUES(5,'7d00f435c3eefb53','support@shop.test','4','92e1faf1541d628745836c5a467d0229b911a559d2b89904fa1f73101615057e',31,1798192270318,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48224','<4@example.org>','','person','Buyer@example.org','support@shop.test',1,'','pending');
INSERT INTO messages VALUES(6,'06d4b77ecc792967','support@shop.test','5','38a26fe052c89f1d0ee005bfb2e146d2cf5df8cf8827085a28dd5e8eae58a6d9',31,1798192270333,'buyer@example.org','support@shop.test','','','','','','Zoë','Buyer@example.org','','Order 48225','<5@example.org>','','person','Buyer@example.org','support@shop.test',0,'','spooled');
CREATE TABLE jobs (
  id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
) STRICT;
INSERT INTO jobs VALUES('06d4b77ecc792967',0,1798192270333,NULL);
CREATE TABLE reports (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  verdict TEXT NOT NULL,
  cell TEXT NOT NULL,
  report TEXT NOT NULL
) STRICT;
INSERT INTO reports VALUES('47b027c159da1938','clean','{"id":"c0","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"subject":"Order 48220","from_name":"","from_address":"","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[],"links":[{"url":"https://example.org/","status":"not_followed"}],"findings":[]}');
INSERT INTO reports VALUES('830f491611c7a7b4','clean','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"subject":"Order 48221","from_name":"","from_address":"","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[],"links":[{"url":"https://example.org/","status":"not_followed"}],"findings":[]}');
INSERT INTO reports VALUES('0e95cee9fddca3fd','clean','{"id":"c2","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"subject":"Order 48222","from_name":"","from_address":"","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[{"filename":"a.pdf","type":"application/pdf","size":9,"sha256":"","status":"read","detail":"","text":"A receipt","hidden_text":"","children":[]}],"links":[{"url":"https://example.org/","status":"not_followed"}],"findings":[]}');
INSERT INTO reports VALUES('440bcccf8eebd2f2','clean','{"id":"c3","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"subject":"Order 48223","from_name":"","from_address":"","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[],"links":[{"url":"https://example.org/","status":"not_followed"}],"findings":[]}');
INSERT INTO reports VALUES('7d00f435c3eefb53','clean','{"id":"c4","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"subject":"Order 48224","from_name":"","from_address":"","text":"Hello","new_text":"Hello","hidden_text":"","unread":"","attachments":[],"links":[{"url":"https://example.org/","status":"not_followed"}],"findings":[]}');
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
CREATE TABLE triages (
  message_id TEXT NOT NULL PRIMARY KEY REFERENCES messages (id),
  cell TEXT NOT NULL,
  triage TEXT NOT NULL
) STRICT;
INSERT INTO triages VALUES('47b027c159da1938','{"id":"c0","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"category":"order_status","confidence":0.9,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"","fields":{"invoice":"INV-1","order":"48220"}}');
INSERT INTO triages VALUES('830f491611c7a7b4','{"id":"c1","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"category":"order_status","confidence":0.9,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"","fields":{"invoice":"INV-1","order":"48221"}}');
INSERT INTO triages VALUES('0e95cee9fddca3fd','{"id":"c2","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"category":"refund","confidence":0.9,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"","fields":{"invoice":"INV-1","order":"48222"}}');
INSERT INTO triages VALUES('440bcccf8eebd2f2','{"id":"c3","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"category":"order_status","confidence":0.9,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"","fields":{"invoice":"INV-1","order":"48223"}}');
INSERT INTO triages VALUES('7d00f435c3eefb53','{"id":"c4","vmm":"qemu","accel":"tcg","restore_ms":60.0,"run_ms":30.0}','{"category":"order_status","confidence":0.9,"unsure":false,"note":"","urgency":"normal","language":"en","summary":"","fields":{"invoice":"INV-1","order":"48224"}}');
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
INSERT INTO proposals VALUES('9054d5969d9d4277','47b027c159da1938',1,'reply','the built-in model',1798192270276,'done','support@shop.test','Buyer@example.org','Re: Order 48220',replace('Hello Zoë\n','\n',char(10)));
INSERT INTO proposals VALUES('3ca37c450ebc0d18','830f491611c7a7b4',1,'reply','the built-in model',1798192270285,'approved','support@shop.test','Buyer@example.org','Re: Order 48221',replace('Hello Zoë\n','\n',char(10)));
INSERT INTO proposals VALUES('4d34e74cbb821af4','0e95cee9fddca3fd',1,'reply','the built-in model',1798192270298,'void','support@shop.test','Buyer@example.org','Re: Order 48222',replace('Hello Zoë\n','\n',char(10)));
INSERT INTO proposals VALUES('333fc530825caac4','440bcccf8eebd2f2',1,'reply','the built-in model',1798192270313,'rejected','support@shop.test','Buyer@example.org','Re: Order 48223',replace('Hello Zoë\n','\n',char(10)));
INSERT INTO proposals VALUES('3f00273de9db06c0','0e95cee9fddca3fd',2,'reply','reviewer',1798192270357,'pending','support@shop.test','Buyer@example.org','Re: Order 48222',replace('Edited\n','\n',char(10)));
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
INSERT INTO decisions VALUES(1,'47b027c159da1938','9054d5969d9d4277',1,'approve','reviewer','',1798192270338);
INSERT INTO decisions VALUES(2,'830f491611c7a7b4','3ca37c450ebc0d18',1,'approve','reviewer','',1798192270349);
INSERT INTO decisions VALUES(3,'440bcccf8eebd2f2','333fc530825caac4',1,'reject','reviewer','no',1798192270361);
CREATE TABLE outbox (
  id TEXT NOT NULL PRIMARY KEY REFERENCES proposals (id),
  header_id TEXT NOT NULL UNIQUE,
  attempts INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER,
  token TEXT
) STRICT;
INSERT INTO outbox VALUES('9054d5969d9d4277','<mailcell.43b48c94b2230afceed9c3ed2df5aa05@shop.test>',1,NULL,NULL);
INSERT INTO outbox VALUES('3ca37c450ebc0d18','<mailcell.2228d408387273f9c9c48530280eeaa0@shop.test>',0,1798192270349,NULL);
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
INSERT INTO audit VALUES(1,1798192270264,'47b027c159da1938','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"d6630cd048fc499c6865ea141d064415bd532c2b9c35f134acb174f784cfa540"}','e4f123527032def59073ab21ac093b6d','b65cb96b128a499e3e471a4e3bda9a1d75d49a2041ed31fc310e838de9f62ecd','b988190172ae2e154197129f4dc16c17aeb7880118235626741cf65741b8038c');
INSERT INTO audit VALUES(2,1798192270267,'47b027c159da1938','detonated','mailcell','{"accel":"tcg","cell":"c0","verdict":"clean"}','b8a5964a256408dd75087303f0e35f69','2bbba0a7c1525b77c3ea6bf1e8b8d0ec0fd35704b172632dd6d455d631f6e27e','7b06df81f57d04feccdc66e5c6c8217b1adf2076008813c471a51e1bacbe24e9');
INSERT INTO audit VALUES(3,1798192270276,'47b027c159da1938','triaged','mailcell','{"category":"order_status","cell":"c0","draft":"yes","revision":"1"}','e1dedbad5db0984c594b1d49843b0039','395534ff0e3b85681f35e13fedf71e1a7f2232ac6adaa86e183ec526c1d92b30','0c8fd71ffb22bdde107126c8dd40561343e5b3022024e1fb652406637ab06bf1');
INSERT INTO audit VALUES(4,1798192270277,'830f491611c7a7b4','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"986b2c4457f259b1b4eaf40873081acba9aa9293a9098c4527c37ecba9f9b991"}','0a55f548a9e94e85aea967b80fbc1ed0','ae1a24bd92438fabfc4c9dc874eea4087d6b485eea5dc7c080240d455eeaa9a4','1ee60e73faca2bc70138c5c85498eedc9102a01b0c7c4426b471ce28c254b584');
INSERT INTO audit VALUES(5,1798192270283,'830f491611c7a7b4','detonated','mailcell','{"accel":"tcg","cell":"c1","verdict":"clean"}','0c16c6fc79f80138fb74fe155d38e20b','8352e4d4640d092cf7870b3943a69d5a3b2895c8288bbe806bab953203517bf9','62a62dbae268026d6817f888133d5232c50aa6f23c4e432493178df47c869901');
INSERT INTO audit VALUES(6,1798192270285,'830f491611c7a7b4','triaged','mailcell','{"category":"order_status","cell":"c1","draft":"yes","revision":"1"}','dd592ef5eeb8be2429ecd04c833cf6d9','b434e265f52c9a3b9d653dffcdd1d2b4e44f6502791d055f3ef137527539d0f2','8f81a780861cbc24ecd1aab8fc143bbf37a92dedf36287ba29aa7ad0ad7b0a1c');
INSERT INTO audit VALUES(7,1798192270286,'0e95cee9fddca3fd','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"49845e506feb57e3c9575fb7351bd236a907572a1420a974604805f09715e5e0"}','d10b5e7c8b002bba6de1a0e02f849dda','5a9d1e0c80237010f738dfdf67b75ad3a874768384734f46f20efb4b170ecb89','1975669cb553a5ba8a3883dbb2132e0c3633616238d0da024657207cefb2cf89');
INSERT INTO audit VALUES(8,1798192270290,'0e95cee9fddca3fd','detonated','mailcell','{"accel":"tcg","cell":"c2","verdict":"clean"}','ceb7d145cdcfe1094e20c1b67ac903c7','a2029ffaec11ed39ecef88fd86ed7010eee0bef3ee16bfb89b973053f7dd68ca','42848d230d4cab18135e6b58f7946123e14b98e907d697f2cc880684cc9c6668');
INSERT INTO audit VALUES(9,1798192270298,'0e95cee9fddca3fd','triaged','mailcell','{"category":"refund","cell":"c2","draft":"yes","revision":"1"}','cfbe16e590fb469daa7aad1cafa700e5','96d2b9b61629fa7ad634fd90a3efa6dfc59488ad52ae11cf366f6f610e9e5067','f23e2069b30f0c1a26b47bfd8058f02a285e9335ee755124368eb1d2aebe17fb');
INSERT INTO audit VALUES(10,1798192270301,'440bcccf8eebd2f2','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"41aee1707faf74264072f785e319cb8297a476931e1faf536f8617b6f97cb428"}','c40fe4a0dfec080cf807294cd05a94cc','a4d93b552ee1637102120a3995e86d429337eab53c8f770878808adb92ec1841','fda3fabf9a3467c2f37de6b9a983b79b7c37b7b337ce61f41410d72a873b0e9f');
INSERT INTO audit VALUES(11,1798192270310,'440bcccf8eebd2f2','detonated','mailcell','{"accel":"tcg","cell":"c3","verdict":"clean"}','015557647726e9c018835669a94b3a20','900d2e3facf1502f0667c4d6ca97e366ebb36e9acabefadcb746eaa962d143a8','614f09f6fb8c953b0555981325d8e95f0a0bbf3c93b464c7062cd469cfda21e5');
INSERT INTO audit VALUES(12,1798192270313,'440bcccf8eebd2f2','triaged','mailcell','{"category":"order_status","cell":"c3","draft":"yes","revision":"1"}','0716dd2a2a4dc5e30d709d995013b6d8','0dc46227cf361413e98d9aec1781de93ed51a62b61a870422ad390b022302b94','7cec173b0bdb7466e31b43f3f44b6a90cd09cd382951892667733bf054e38b08');
INSERT INTO audit VALUES(13,1798192270318,'7d00f435c3eefb53','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"92e1faf1541d628745836c5a467d0229b911a559d2b89904fa1f73101615057e"}','08a20a190dbc83e97b935e87291b5ab5','bbb3f988c279c7589cd7ae7ffed7853de7e52a7fd63431a380280f9d6f2592c0','d645ad2db79735c394b2c48d7b92ef679c795332d6da20edcf66e5d1dc1e6abd');
INSERT INTO audit VALUES(14,1798192270326,'7d00f435c3eefb53','detonated','mailcell','{"accel":"tcg","cell":"c4","verdict":"clean"}','2459f27c5e0aca73a64f92ecc9623b2c','bff671a7fef2b89dbe3b06d3bd10869df9326b29084e2888d471f8b5cce63a7a','bd9fca80d60c0caef5b4c6f5c147259554b53e6392b895529932f1ac60ed152d');
INSERT INTO audit VALUES(15,1798192270329,'7d00f435c3eefb53','triaged','mailcell','{"category":"order_status","cell":"c4","draft":"no","revision":"1"}','ad014a8f4efffafa268a44051150430e','03d44e1163715a2494f78e353ae1e8c8d4d0286a85f6d911b6f61ab3b01014ed','554d3cc396c763922bb9d8a604c9d1a721544621f5e185f4258ea2b39aaad191');
INSERT INTO audit VALUES(16,1798192270333,'06d4b77ecc792967','spooled','mailcell','{"mailbox":"support@shop.test","sender":"buyer@example.org","sha256":"38a26fe052c89f1d0ee005bfb2e146d2cf5df8cf8827085a28dd5e8eae58a6d9"}','bbdabdfe46731afa573ada27ea06623f','52e64abc973c274ab74c8397343955dbf8de8789f9dd4862002aee0d4717dcfc','bc42e31838686cfedb658e495262b394c3351fa05e4615a6c2bd646f27575465');
INSERT INTO audit VALUES(17,1798192270338,'47b027c159da1938','approved','reviewer','{"body_sha256":"89f1bd7890b97c0d488855c57322e72d64924620d31758fce2d7eebe8c6aa088","revision":"1","to":"Buyer@example.org"}','6604eabf9f74b194a1ff1ce6f58fde54','5bc59875186db760d58860e2d4027986378b3263e543f3b5c461fab4638a1cdd','5398ea0867647b230fec3ace57198a5ca6b791c87e96e3ca890bd2cb893ea4de');
INSERT INTO audit VALUES(18,1798192270341,'47b027c159da1938','sending','mailcell','{"attempt":"1"}','ca9d5e6b832c84ae9872a2450566844b','4647111f1ec53034307f23718d92eae910ad49c1b1012150a4313055f4b4a30a','99153e8f98fa3a96d007254c70513077246c5154dd5c6495f8f075b6a767dde8');
INSERT INTO audit VALUES(19,1798192270346,'47b027c159da1938','sent','mailcell','{"detail":"250 ok","message_id":"<mailcell.43b48c94b2230afceed9c3ed2df5aa05@shop.test>","to":"Buyer@example.org"}','91c75f30e225d7cff7ef7ebba7a2ca0a','7e5a923aebeac1ca433d0400e24952b33c7de2f91bb3679a2bf465a414eefdfb','bf1572306fd006f31f67f50f741ac7667999f63c41685fd878f7e9df9a1d7049');
INSERT INTO audit VALUES(20,1798192270349,'830f491611c7a7b4','approved','reviewer','{"body_sha256":"89f1bd7890b97c0d488855c57322e72d64924620d31758fce2d7eebe8c6aa088","revision":"1","to":"Buyer@example.org"}','ab0a3e810236cb1c31141354218a61f7','d021c1e6a8a1c53b30a9d5c0a1e71562521b23992f16d60fb3079c0e497785b0','3147292dfe9dfc95dbce4763cc4cdd464ab65e036fb03a913f0a8cf9fc84da25');
INSERT INTO audit VALUES(21,1798192270357,'0e95cee9fddca3fd','edited','reviewer','{"body_sha256":"43b8e6cf751fa239b4c5ebea6296b9b38c95e6758d6bda8b691455734611d6d4","revision":"2"}','5326016874a7144d3e419e9157791d73','ca74181a56018289ceec91d491b1cea931bb2a56991519b93cbd039f655abd36','8553a1b48d119dde955844772c649fac4202cb7d466830d16a68c9f35ae72369');
INSERT INTO audit VALUES(22,1798192270361,'440bcccf8eebd2f2','rejected','reviewer','{"reason":"no","revision":"1"}','74f282fbe897a4fb950659703f69e98f','31d112b98d1f6b2d2ef3d0374ba6753c17d79a172eb00a9f4a9d8d8c2e65397c','27047e941db64e282190715ace75af2727dfa12afcb0c99b97f8431082e5c960');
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
