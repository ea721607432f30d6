-- Written by format 0002, with every game in progress. Never edit it: each later version must open it.
BEGIN TRANSACTION;
CREATE TABLE accounts (
	user_id TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	player BIGINT, 
	stands_in_for BIGINT, 
	PRIMARY KEY (user_id, connection), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(stands_in_for) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "accounts" VALUES('alice','terminal',131651807160990667,NULL);
INSERT INTO "accounts" VALUES('bob','terminal',131651807983074251,NULL);
INSERT INTO "accounts" VALUES('dave','terminal',131651811422403531,NULL);
INSERT INTO "accounts" VALUES('e0e4ad88f9e49f5100f807d0','web',131651805123501035,NULL);
INSERT INTO "accounts" VALUES('erin','terminal',131651811506289611,NULL);
INSERT INTO "accounts" VALUES('fay','terminal',131651812596808651,NULL);
INSERT INTO "accounts" VALUES('pest','terminal',131651808071154635,NULL);
INSERT INTO "accounts" VALUES('you','terminal',131651806464736203,NULL);
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE attempts (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	PRIMARY KEY (player, game, day), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "attempts" VALUES(131651805123501035,'wordle',20878);
INSERT INTO "attempts" VALUES(131651807160990667,'wordle',20878);
INSERT INTO "attempts" VALUES(131651807160990667,'wordle',20879);
INSERT INTO "attempts" VALUES(131651812596808651,'wordle es',20879);
CREATE TABLE audit (
	server BIGINT NOT NULL, 
	id BIGINT NOT NULL, 
	room BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	PRIMARY KEY (server, id), 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "audit" VALUES(3877600579517759766,131651806464736204,4086329636739172590,1803902400.0,'you','economy on gems');
INSERT INTO "audit" VALUES(3877600579517759766,131651806544427979,4086329636739172590,1803902400.0,'you','set worddle duration 120');
INSERT INTO "audit" VALUES(3877600579517759766,131651806590565323,4086329636739172590,1803902400.0,'you','block moist');
INSERT INTO "audit" VALUES(3877600579517759766,131651806645091275,4086329636739172590,1803902400.0,'you','addword zorbl A made-up word');
INSERT INTO "audit" VALUES(3877600579517759766,131651806724783051,4086329636739172590,1803902400.0,'you','botgle schedule on');
INSERT INTO "audit" VALUES(3877600579517759766,131651806783503307,4086329636739172590,1803902400.0,'you','wordle recap on');
INSERT INTO "audit" VALUES(3877600579517759766,131651806859000779,4086329636739172590,1803902400.0,'you','tournament weekly friday 19:30');
INSERT INTO "audit" VALUES(3877600579517759766,131651808117291979,4086329636739172590,1803902400.0,'you','ignore pest');
INSERT INTO "audit" VALUES(3877600579517759766,131651809774042059,4086329636739172590,1803988800.0,'you','scramble');
INSERT INTO "audit" VALUES(4678781151922488527,131651811573398475,551106095279375508,1803988830.0,'you','set language es');
CREATE TABLE former_selves (
	user_id TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	host TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (user_id, connection, player), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
CREATE TABLE inbox (
	message TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (message, connection)
)
 WITHOUT ROWID

;
INSERT INTO "inbox" VALUES('e0e4ad88f9e49f5100f807d0 r-0','web',1803902400.0);
INSERT INTO "inbox" VALUES('e0e4ad88f9e49f5100f807d0 r-1','web',1803902400.0);
CREATE TABLE ledger (
	player BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	server BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (player, reason), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "ledger" VALUES(131651807160990667,'pay 131651808188595147 out',3877600579517759766,-80,1803902400.0);
INSERT INTO "ledger" VALUES(131651807160990667,'wordle 20878',3877600579517759766,780,1803902400.0);
INSERT INTO "ledger" VALUES(131651807983074251,'pay 131651808188595147 in',3877600579517759766,80,1803902400.0);
CREATE TABLE matches (
	id BIGINT NOT NULL, 
	room BIGINT NOT NULL, 
	held_by_room BIGINT, 
	held_by_player BIGINT, 
	last_in_room BIGINT, 
	slot TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	language TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	wake_at DOUBLE, 
	stepped_at DOUBLE NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(held_by_room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(held_by_player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(last_in_room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "matches" VALUES(131651805559708651,7127617626710826840,7127617626710826840,NULL,NULL,'wordhall.season','wordhall.season',1,'{"wake_at":1806537600.0,"month":"2027-03","games":["wordle"]}','en','web',1806537600.0,1803902400.0,0);
INSERT INTO "matches" VALUES(131651806724783052,4086329636739172590,4086329636739172590,NULL,NULL,'botgle.schedule','botgle.schedule',1,'{"wake_at":1803995400.0,"over":false,"starts_at":1803996000.0,"lead":600}','en','terminal',1803995400.0,1803974400.0,0);
INSERT INTO "matches" VALUES(131651806783503308,4086329636739172590,4086329636739172590,NULL,NULL,'wordle.recap','wordle.recap',1,'{"wake_at":1804032000.0}','en','terminal',1804032000.0,1803945600.0,0);
INSERT INTO "matches" VALUES(131651806859000780,4086329636739172590,4086329636739172590,NULL,NULL,'wordhall.tournament.weekly','wordhall.tournament.weekly',1,'{"wake_at":1804275000.0,"weekday":4,"hour":"19:30","zone":"","due_at":1804275000.0}','en','terminal',1804275000.0,1803902400.0,0);
INSERT INTO "matches" VALUES(131651807513312204,4086329636739172590,4086329636739172590,NULL,NULL,'wordhall.season','wordhall.season',1,'{"wake_at":1806537600.0,"month":"2027-03","games":["wordle","botgle","scramble"]}','en','terminal',1806537600.0,1803988800.0,0);
INSERT INTO "matches" VALUES(131651807743998923,4086329636739172590,NULL,131651807160990667,NULL,'wordle.reminder','wordle.reminder',1,'{"wake_at":1804012200.0,"player":131651807160990667,"hour":"19:30","zone":"Europe/Paris"}','en','terminal',1804012200.0,1803925800.0,0);
INSERT INTO "matches" VALUES(131651809518189515,4086329636739172590,NULL,NULL,4086329636739172590,'botgle','botgle',1,'{"wake_at":1803974400.0,"over":true,"number":4,"letters":"eisrdptnplnueoub","by_hand":false,"found":{},"ends_at":null,"warned":false,"scored":false,"dealer":null,"votes":[]}','en','terminal',NULL,1803974400.0,0);
INSERT INTO "matches" VALUES(131651809685961675,4086329636739172590,4086329636739172590,NULL,NULL,'botgle','botgle',1,'{"wake_at":1803996000.0,"over":false,"number":5,"letters":"straeniqdghtooca","by_hand":false,"found":{},"ends_at":null,"warned":false,"scored":false,"dealer":null,"votes":[]}','en','terminal',1803996000.0,1803974400.0,0);
INSERT INTO "matches" VALUES(131651809778236363,4086329636739172590,4086329636739172590,NULL,NULL,'scramble','scramble',1,'{"wake_at":1803988835.0,"over":false,"round":{"word":"badminton","jumbled":"noaibmdtn","dealt_at":1803988815.0,"clue":"The racket game played with a shuttlecock","clue_due":true,"revealed":0,"triers":[],"skippers":[],"accented":"","held_since":null},"guessed_at":{"131651807160990667":1803988800.0},"silent_rounds":0,"last_word":null,"last_winner":null,"attended_at":1803988800.0,"dropped_at":1803988875.0}','en','terminal',1803988835.0,1803988815.0,0);
INSERT INTO "matches" VALUES(131651810000534475,1357560762820040790,1357560762820040790,NULL,NULL,'wordhall.umpire','wordhall.tournament',1,'{"wake_at":1803988875.0,"over":false,"round_match":null,"rounds":2,"points":{"131651806464736203":0,"131651807160990667":0,"131651807983074251":0},"present":{"131651806464736203":0,"131651807160990667":0,"131651807983074251":0},"playing":[],"earned":{},"played":0,"game":"","seconds":0.0,"patient_until":0.0,"tied":[],"movers":[],"votes":[],"scored":false}','en','terminal',1803988875.0,1803988815.0,0);
INSERT INTO "matches" VALUES(131651810247998411,1465692240253500,1465692240253500,NULL,NULL,'botgle','botgle',1,'{"wake_at":1803989115.0,"over":false,"number":1,"letters":"straeniqdghtooca","by_hand":true,"found":{"131651807160990667":["cat"]},"ends_at":1803989295.0,"warned":false,"scored":false,"dealer":131651806464736203,"votes":[]}','en','terminal',1803989115.0,1803988815.0,0);
INSERT INTO "matches" VALUES(131651810491268043,4086329636739172590,4086329636739172590,NULL,NULL,'wordgame','worddle',2,'{"wake_at":1803988935.0,"over":false,"level":"easy","letters":"straeniqdghtooca","recorded":false,"found":{"131651807160990667":[],"131651807983074251":["train"]},"ends_at":1803988950.0,"sent_by":1803988890.0,"allowed_seconds":120.0,"scored":false,"votes":[],"on_screens":[],"in_tournament":false}','en','terminal',1803988935.0,1803988830.0,0);
INSERT INTO "matches" VALUES(131651811011361739,410082195727085585,410082195727085585,NULL,NULL,'wordgame','wordshrink',1,'{"wake_at":null,"over":false,"solution":["lights","gilts","slit","sit"],"solutions":12,"tried_at":1803988830.0,"recorded":false,"revealed":0,"triers":[],"given":[],"solved_by":null,"given_up_by":null}','en','terminal',NULL,1803988830.0,0);
INSERT INTO "matches" VALUES(131651811158162379,4440895853356604942,4440895853356604942,NULL,NULL,'wordgame','wordtwist',1,'{"wake_at":null,"over":false,"solution":["cat","cot","cog","dog"],"solutions":2,"tried_at":1803988830.0,"recorded":false,"revealed":0,"triers":[],"given":[],"solved_by":null,"given_up_by":null}','en','terminal',NULL,1803988830.0,0);
INSERT INTO "matches" VALUES(131651811246242763,5533208636645190635,5533208636645190635,NULL,NULL,'wordle.coop','wordle.coop',1,'{"wake_at":1803989010.0,"over":false,"board":{"answer":"tweet","guesses":[],"hard":false},"began_at":1803988830.0,"points":{},"starter":131651807160990667,"votes":[]}','en','terminal',1803989010.0,1803988830.0,0);
INSERT INTO "matches" VALUES(131651811422403532,4331870224412261561,4331870224412261561,NULL,NULL,'wordle.race','wordle.race',1,'{"wake_at":1803988845.0,"over":false,"answer":"pluck","lanes":{"131651811422403531":{"board":{"answer":"pluck","guesses":[],"hard":false},"seconds":null,"on_screen":false},"131651811506289611":{"board":{"answer":"pluck","guesses":[],"hard":false},"seconds":null,"on_screen":false}},"started_at":null,"stopped":false,"votes":[],"in_tournament":false}','en','terminal',1803988845.0,1803988830.0,0);
INSERT INTO "matches" VALUES(131651812601002955,551106095279375508,NULL,131651812596808651,NULL,'wordle','wordle',1,'{"wake_at":1803988980.0,"over":false,"player":131651812596808651,"board":{"answer":"latex","guesses":[],"hard":false},"day":20879,"daily":true,"public":true,"moved_privately":false,"posted_at":1803988830.0,"lost_at":1803989010.0,"colourblind":false,"on_screen":false}','es','terminal',1803988980.0,1803988830.0,0);
INSERT INTO "matches" VALUES(131651812668111819,4086329636739172590,NULL,131651807160990667,NULL,'wordle','wordle',1,'{"wake_at":1803988980.0,"over":false,"player":131651807160990667,"board":{"answer":"woozy","guesses":["crane"],"hard":false},"day":20879,"daily":true,"public":true,"moved_privately":false,"posted_at":1803988830.0,"lost_at":1803989010.0,"colourblind":false,"on_screen":false}','en','terminal',1803988980.0,1803988830.0,0);
CREATE TABLE members (
	player BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	PRIMARY KEY (player, server), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "members" VALUES(131651805123501035,3407928231164923776);
INSERT INTO "members" VALUES(131651806464736203,3877600579517759766);
INSERT INTO "members" VALUES(131651807160990667,3877600579517759766);
INSERT INTO "members" VALUES(131651807983074251,3877600579517759766);
INSERT INTO "members" VALUES(131651808071154635,3877600579517759766);
INSERT INTO "members" VALUES(131651811422403531,3877600579517759766);
INSERT INTO "members" VALUES(131651811506289611,3877600579517759766);
INSERT INTO "members" VALUES(131651806464736203,4678781151922488527);
INSERT INTO "members" VALUES(131651812596808651,4678781151922488527);
CREATE TABLE memos (
	owner TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (owner, "key")
);
INSERT INTO "memos" VALUES('commits','8116df00a2ba6175','9',1804075200.0);
INSERT INTO "memos" VALUES('web','secret','de84edaed7b18fc24592be09363d4c61f2d7d3aef3018c1020e32a9355c0e0e0',NULL);
INSERT INTO "memos" VALUES('web','staff term','c9670706fd317a3d1156d39120a8fce9c2bbfdfc297c41ea15e001dc63644a8ac4364a1ac29b7e91',NULL);
INSERT INTO "memos" VALUES('web','name carol','e0e4ad88f9e49f5100f807d0',1811678400.0);
INSERT INTO "memos" VALUES('web','user e0e4ad88f9e49f5100f807d0','Carol',NULL);
INSERT INTO "memos" VALUES('web','account e0e4ad88f9e49f5100f807d0','{"since":1803902400.0,"devices":[{"id":"53aad0ef64284cc819e66ed5a0f8a958","label":"","seen":1803902400.0}],"merged_into":"","code":"","recovery":"code 9e966c31bcf73bfcaeead77dbf0a4f4b","staff_mark":""}',NULL);
INSERT INTO "memos" VALUES('web','code 9e966c31bcf73bfcaeead77dbf0a4f4b','e0e4ad88f9e49f5100f807d0',NULL);
INSERT INTO "memos" VALUES('commits','2647359de6a6fd77','66',1804161630.0);
CREATE TABLE notes (
	owner TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (owner, kind)
);
INSERT INTO "notes" VALUES('day 20878','wordle.word',1,'{"word":"curry","spares":[]}');
INSERT INTO "notes" VALUES('wordle','deck',1,'{"dealt":["curry","woozy"]}');
INSERT INTO "notes" VALUES('web hall','wordhall.seasons',1,'{"months":["2027-03"]}');
INSERT INTO "notes" VALUES('web hall','wordle.group',1,'{"day":20878,"length":1}');
INSERT INTO "notes" VALUES('terminal home','settings',1,'{"prefix":null,"economy":true,"currency":"gems","pays_logged_in_only":false,"off":[],"options":{"worddle":{"duration":"120"}},"blocked":["moist"],"language":null,"room_languages":{},"has_added_words":true,"familiar_only":false,"room_packs":{},"pays_households":false,"ignored_masks":{},"silent_rooms":[],"only_rooms":null,"looks":{"grid":"","highlight":true}}');
INSERT INTO "notes" VALUES('terminal home en','added words',1,'{"clues":{"zorbl":"A made-up word"}}');
INSERT INTO "notes" VALUES('terminal home #hall','botgle.fixtures',1,'{"dealt":5,"scheduled":true}');
INSERT INTO "notes" VALUES('terminal home','wordhall.seasons',1,'{"months":["2027-03"]}');
INSERT INTO "notes" VALUES('terminal home','wordle.group',1,'{"day":20878,"length":1}');
INSERT INTO "notes" VALUES('terminal home','botgle.reminded',1,'{"due_at":1803974340.0}');
INSERT INTO "notes" VALUES('terminal home #hall','deck',1,'{"dealt":["powder","badminton"]}');
INSERT INTO "notes" VALUES('terminal home #hall','scramble.switch',1,'{"stopped":false}');
INSERT INTO "notes" VALUES('terminal home #hall','scramble.feats',1,'{"runner":131651807160990667,"run":1,"quickest":0.0}');
INSERT INTO "notes" VALUES('terminal home #g','botgle.fixtures',1,'{"dealt":1,"scheduled":false}');
INSERT INTO "notes" VALUES('day 20879','wordle.word',1,'{"word":"woozy","spares":[]}');
INSERT INTO "notes" VALUES('terminal casa','settings',1,'{"prefix":null,"economy":false,"currency":"coins","pays_logged_in_only":false,"off":[],"options":{},"blocked":[],"language":"es","room_languages":{},"has_added_words":false,"familiar_only":false,"room_packs":{},"pays_households":false,"ignored_masks":{},"silent_rooms":[],"only_rooms":null,"looks":{"grid":"","highlight":true}}');
INSERT INTO "notes" VALUES('day 20879 es','wordle.word',1,'{"word":"latex","spares":[]}');
INSERT INTO "notes" VALUES('wordle es','deck',1,'{"dealt":["latex"]}');
CREATE TABLE outbox (
	id BIGINT NOT NULL, 
	connection TEXT NOT NULL, 
	post TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	claimed BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE paid_hosts (
	host TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (host)
)
 WITHOUT ROWID

;
CREATE TABLE passes (
	"key" TEXT NOT NULL, 
	player BIGINT NOT NULL, 
	room BIGINT NOT NULL, 
	user_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	logged_in BOOLEAN NOT NULL, 
	host TEXT NOT NULL, 
	opened BOOLEAN NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
CREATE TABLE placings (
	player BIGINT NOT NULL, 
	result BIGINT NOT NULL, 
	place INTEGER NOT NULL, 
	points BIGINT NOT NULL, 
	won BOOLEAN NOT NULL, 
	mu DOUBLE, 
	sigma DOUBLE, 
	games INTEGER, 
	PRIMARY KEY (player, result), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(result) REFERENCES results (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "placings" VALUES(131651805123501035,131651805526154219,1,6,1,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(131651807160990667,131651807513312203,1,3,1,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(131651807160990667,131651808603831243,1,3,1,2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "placings" VALUES(131651807160990667,131651809899871179,1,1,1,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(131651807983074251,131651808603831243,2,1,0,2.23646105068595026912e+01,8.06590141354368,1);
CREATE TABLE player_notes (
	player BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (player, kind), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
);
INSERT INTO "player_notes" VALUES(131651805123501035,'wordle.diary',1,'{"played":1,"wins":[1,0,0,0,0,0],"last_daily":{"board":{"answer":"curry","guesses":["curry"],"hard":false},"day":20878,"daily":true,"at":1803902400.0,"prize":"","timed_out":false},"last_practice":null,"colourblind":false,"hard":false,"other_pages":{}}');
INSERT INTO "player_notes" VALUES(131651807160990667,'wordle.diary',1,'{"played":1,"wins":[0,0,0,1,0,0],"last_daily":{"board":{"answer":"curry","guesses":["aahed","abaci","abaft","curry"],"hard":false},"day":20878,"daily":true,"at":1803902400.0,"prize":"780 gems","timed_out":false},"last_practice":null,"colourblind":false,"hard":false,"other_pages":{}}');
CREATE TABLE players (
	id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	folded_name TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	logged_in BOOLEAN NOT NULL, 
	room BIGINT, 
	alias TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(131651805123501035,'Carol','carol','web','e0e4ad88f9e49f5100f807d0',0,7127617626710826840,NULL);
INSERT INTO "players" VALUES(131651806464736203,'you','you','terminal','you',1,551106095279375508,NULL);
INSERT INTO "players" VALUES(131651807160990667,'alice','alice','terminal','alice',1,4086329636739172590,NULL);
INSERT INTO "players" VALUES(131651807983074251,'bob','bob','terminal','bob',1,4086329636739172590,NULL);
INSERT INTO "players" VALUES(131651808071154635,'pest','pest','terminal','pest',1,4086329636739172590,NULL);
INSERT INTO "players" VALUES(131651811422403531,'dave','dave','terminal','dave',1,4331870224412261561,NULL);
INSERT INTO "players" VALUES(131651811506289611,'erin','erin','terminal','erin',1,4331870224412261561,NULL);
INSERT INTO "players" VALUES(131651812596808651,'fay','fay','terminal','fay',1,551106095279375508,NULL);
CREATE TABLE puzzles (
	puzzle TEXT NOT NULL, 
	"match" BIGINT NOT NULL, 
	PRIMARY KEY (puzzle, "match"), 
	FOREIGN KEY("match") REFERENCES matches (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "puzzles" VALUES('grid bunrunts',131651809518189515);
INSERT INTO "puzzles" VALUES('grid buoeunlp',131651809518189515);
INSERT INTO "puzzles" VALUES('grid dptneisr',131651809518189515);
INSERT INTO "puzzles" VALUES('grid dptnplnu',131651809518189515);
INSERT INTO "puzzles" VALUES('grid edpeiplo',131651809518189515);
INSERT INTO "puzzles" VALUES('grid iplostnu',131651809518189515);
INSERT INTO "puzzles" VALUES('grid doyuiezr',131651809685961675);
INSERT INTO "puzzles" VALUES('grid doyuoefl',131651809685961675);
INSERT INTO "puzzles" VALUES('grid eoeoidoh',131651809685961675);
INSERT INTO "puzzles" VALUES('grid eoeozyfu',131651809685961675);
INSERT INTO "puzzles" VALUES('grid houroefl',131651809685961675);
INSERT INTO "puzzles" VALUES('grid rlurufyz',131651809685961675);
INSERT INTO "puzzles" VALUES('grid deenuflj',131651810247998411);
INSERT INTO "puzzles" VALUES('grid duieefht',131651810247998411);
INSERT INTO "puzzles" VALUES('grid efhtelwr',131651810247998411);
INSERT INTO "puzzles" VALUES('grid elwrnjeu',131651810247998411);
INSERT INTO "puzzles" VALUES('grid etruihwe',131651810247998411);
INSERT INTO "puzzles" VALUES('grid ewhijlfu',131651810247998411);
CREATE TABLE ratings (
	player BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	settled BOOLEAN NOT NULL, 
	result BIGINT NOT NULL, 
	since BIGINT NOT NULL, 
	base_mu DOUBLE NOT NULL, 
	base_sigma DOUBLE NOT NULL, 
	base_games INTEGER NOT NULL, 
	PRIMARY KEY (player, server, game), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "ratings" VALUES(131651807160990667,3877600579517759766,'botgle',2.76353894931404973087e+01,8.06590141354368,1,0,131651808603831243,131651808603831243,25.0,8.33333333333333392545e+00,0);
INSERT INTO "ratings" VALUES(131651807983074251,3877600579517759766,'botgle',2.23646105068595026912e+01,8.06590141354368,1,0,131651808603831243,131651808603831243,25.0,8.33333333333333392545e+00,0);
CREATE TABLE results (
	id BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	room BIGINT NOT NULL, 
	language TEXT NOT NULL, 
	ended_at DOUBLE NOT NULL, 
	rated_in BIGINT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room) REFERENCES rooms (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(rated_in) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "results" VALUES(131651805526154219,'wordle','daily',7127617626710826840,'en',1803902400.0,NULL);
INSERT INTO "results" VALUES(131651807513312203,'wordle','daily',4086329636739172590,'en',1803902400.0,NULL);
INSERT INTO "results" VALUES(131651808603831243,'botgle','',4086329636739172590,'en',1803902880.0,3877600579517759766);
INSERT INTO "results" VALUES(131651809899871179,'scramble','',4086329636739172590,'en',1803988800.0,NULL);
CREATE TABLE rooms (
	id BIGINT NOT NULL, 
	server_id BIGINT NOT NULL, 
	connection TEXT NOT NULL, 
	server TEXT NOT NULL, 
	room TEXT NOT NULL, 
	name TEXT NOT NULL, 
	server_name TEXT NOT NULL, 
	parent TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(server_id) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "rooms" VALUES(1465692240253500,3877600579517759766,'terminal','home','#g','#g','home','');
INSERT INTO "rooms" VALUES(410082195727085585,3877600579517759766,'terminal','home','#b','#b','home','');
INSERT INTO "rooms" VALUES(551106095279375508,4678781151922488527,'terminal','casa','#f','#f','casa','');
INSERT INTO "rooms" VALUES(1357560762820040790,3877600579517759766,'terminal','home','#d','#d','home','');
INSERT INTO "rooms" VALUES(4086329636739172590,3877600579517759766,'terminal','home','#hall','#hall','home','');
INSERT INTO "rooms" VALUES(4331870224412261561,3877600579517759766,'terminal','home','#f','#f','home','');
INSERT INTO "rooms" VALUES(4440895853356604942,3877600579517759766,'terminal','home','#c','#c','home','');
INSERT INTO "rooms" VALUES(5533208636645190635,3877600579517759766,'terminal','home','#e','#e','home','');
INSERT INTO "rooms" VALUES(7127617626710826840,3407928231164923776,'web','hall','hall','#hall','Wordhall','');
CREATE TABLE sanctions (
	player BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	room TEXT NOT NULL, 
	until DOUBLE, 
	PRIMARY KEY (player, server, kind, room), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "sanctions" VALUES(131651808071154635,3877600579517759766,'ignored','',NULL);
CREATE TABLE scores (
	player BIGINT NOT NULL, 
	board TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	points BIGINT NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (player, board, scope), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "scores" VALUES(131651805123501035,'wordle 20878 1/6','web hall',1,1804118400.0);
INSERT INTO "scores" VALUES(131651805123501035,'wordle leaderboard','web hall',6,NULL);
INSERT INTO "scores" VALUES(131651805123501035,'wordle leaderboard 2027-03','web hall',6,NULL);
INSERT INTO "scores" VALUES(131651805123501035,'wordle leaderboard 2027-W09','web hall',6,1806710400.0);
INSERT INTO "scores" VALUES(131651807160990667,'balance','terminal home',700,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'botgle points','terminal home',3,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'botgle points 2027-03','terminal home',3,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'botgle points 2027-W09','terminal home',3,1806710400.0);
INSERT INTO "scores" VALUES(131651807160990667,'botgle wins 2027-03','terminal home',1,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'scramble','terminal home #hall',1,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'scramble 2027-03','terminal home #hall',1,1806796800.0);
INSERT INTO "scores" VALUES(131651807160990667,'scramble 2027-W09','terminal home #hall',1,1806796800.0);
INSERT INTO "scores" VALUES(131651807160990667,'scramble leaderboard','terminal home',1,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'scramble leaderboard 2027-03','terminal home',1,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'scramble leaderboard 2027-W09','terminal home',1,1806796800.0);
INSERT INTO "scores" VALUES(131651807160990667,'wordle 20878 4/6','terminal home',1,1804118400.0);
INSERT INTO "scores" VALUES(131651807160990667,'wordle leaderboard','terminal home',3,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'wordle leaderboard 2027-03','terminal home',3,NULL);
INSERT INTO "scores" VALUES(131651807160990667,'wordle leaderboard 2027-W09','terminal home',3,1806710400.0);
INSERT INTO "scores" VALUES(131651807983074251,'balance','terminal home',80,NULL);
INSERT INTO "scores" VALUES(131651807983074251,'botgle points','terminal home',1,NULL);
INSERT INTO "scores" VALUES(131651807983074251,'botgle points 2027-03','terminal home',1,NULL);
INSERT INTO "scores" VALUES(131651807983074251,'botgle points 2027-W09','terminal home',1,1806710400.0);
CREATE TABLE seats (
	player BIGINT NOT NULL, 
	"match" BIGINT NOT NULL, 
	PRIMARY KEY (player, "match"), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY("match") REFERENCES matches (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "seats" VALUES(131651807160990667,131651809778236363);
INSERT INTO "seats" VALUES(131651806464736203,131651810000534475);
INSERT INTO "seats" VALUES(131651807160990667,131651810000534475);
INSERT INTO "seats" VALUES(131651807983074251,131651810000534475);
INSERT INTO "seats" VALUES(131651806464736203,131651810247998411);
INSERT INTO "seats" VALUES(131651807160990667,131651810247998411);
INSERT INTO "seats" VALUES(131651807160990667,131651810491268043);
INSERT INTO "seats" VALUES(131651807983074251,131651810491268043);
INSERT INTO "seats" VALUES(131651807160990667,131651811246242763);
INSERT INTO "seats" VALUES(131651811422403531,131651811422403532);
INSERT INTO "seats" VALUES(131651811506289611,131651811422403532);
CREATE TABLE servers (
	id BIGINT NOT NULL, 
	connection TEXT NOT NULL, 
	server TEXT NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "servers" VALUES(3407928231164923776,'web','hall');
INSERT INTO "servers" VALUES(3877600579517759766,'terminal','home');
INSERT INTO "servers" VALUES(4678781151922488527,'terminal','casa');
CREATE TABLE stats (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	played INTEGER NOT NULL, 
	won INTEGER NOT NULL, 
	PRIMARY KEY (player, game), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "stats" VALUES(131651805123501035,'wordle',1,1);
INSERT INTO "stats" VALUES(131651807160990667,'botgle',1,1);
INSERT INTO "stats" VALUES(131651807160990667,'scramble',1,1);
INSERT INTO "stats" VALUES(131651807160990667,'wordle',1,1);
INSERT INTO "stats" VALUES(131651807983074251,'botgle',1,0);
CREATE TABLE streaks (
	player BIGINT NOT NULL, 
	game TEXT NOT NULL, 
	connection TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	length INTEGER NOT NULL, 
	best INTEGER NOT NULL, 
	PRIMARY KEY (player, game), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "streaks" VALUES(131651807160990667,'wordle','terminal',20879,1,1);
INSERT INTO "streaks" VALUES(131651805123501035,'wordle','web',20878,1,1);
INSERT INTO "streaks" VALUES(131651812596808651,'wordle es','terminal',20879,0,0);
CREATE TABLE subscriptions (
	player BIGINT NOT NULL, 
	topic TEXT NOT NULL, 
	server BIGINT NOT NULL, 
	PRIMARY KEY (player, topic), 
	FOREIGN KEY(player) REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED, 
	FOREIGN KEY(server) REFERENCES servers (id) DEFERRABLE INITIALLY DEFERRED
)
 WITHOUT ROWID

;
INSERT INTO "subscriptions" VALUES(131651807160990667,'botgle 600',3877600579517759766);
CREATE TABLE tallies (
	board TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	points BIGINT NOT NULL, 
	players INTEGER NOT NULL, 
	PRIMARY KEY (board, scope, points)
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES('balance','terminal home',80,1);
INSERT INTO "tallies" VALUES('balance','terminal home',700,1);
INSERT INTO "tallies" VALUES('botgle points','terminal home',1,1);
INSERT INTO "tallies" VALUES('botgle points','terminal home',3,1);
INSERT INTO "tallies" VALUES('botgle points 2027-03','terminal home',1,1);
INSERT INTO "tallies" VALUES('botgle points 2027-03','terminal home',3,1);
INSERT INTO "tallies" VALUES('botgle wins 2027-03','terminal home',1,1);
INSERT INTO "tallies" VALUES('scramble','terminal home #hall',1,1);
INSERT INTO "tallies" VALUES('scramble leaderboard','terminal home',1,1);
INSERT INTO "tallies" VALUES('scramble leaderboard 2027-03','terminal home',1,1);
INSERT INTO "tallies" VALUES('wordle leaderboard','terminal home',3,1);
INSERT INTO "tallies" VALUES('wordle leaderboard','web hall',6,1);
INSERT INTO "tallies" VALUES('wordle leaderboard 2027-03','terminal home',3,1);
INSERT INTO "tallies" VALUES('wordle leaderboard 2027-03','web hall',6,1);
CREATE TABLE uptime (
	connection TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	shards TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	binding BOOLEAN NOT NULL, 
	ranked BOOLEAN NOT NULL, 
	PRIMARY KEY (connection, day, shards)
)
 WITHOUT ROWID

;
INSERT INTO "uptime" VALUES('terminal',20878,'',1803931200.0,1,1);
INSERT INTO "uptime" VALUES('terminal',20879,'',1803988830.0,1,1);
INSERT INTO "uptime" VALUES('web',20878,'',1803902400.0,1,1);
CREATE INDEX memos_by_expiry ON memos (expires_at);
CREATE INDEX inbox_by_age ON inbox (at);
CREATE INDEX rooms_by_server ON rooms (server_id);
CREATE INDEX players_by_name ON players (folded_name);
CREATE INDEX results_rated ON results (rated_in, game, id) WHERE rated_in IS NOT NULL;
CREATE INDEX accounts_by_stand_in ON accounts (stands_in_for);
CREATE INDEX accounts_by_player ON accounts (player);
CREATE INDEX members_by_server ON members (server, player);
CREATE UNIQUE INDEX matches_by_player_slot ON matches (held_by_player, slot);
CREATE UNIQUE INDEX matches_last_by_kind ON matches (last_in_room, kind);
CREATE INDEX matches_by_wake ON matches (connection, wake_at);
CREATE INDEX matches_by_room ON matches (room);
CREATE UNIQUE INDEX matches_by_room_slot ON matches (held_by_room, slot);
CREATE INDEX placings_by_result ON placings (result);
CREATE INDEX ratings_by_skill ON ratings (server, game, settled, mu, player);
CREATE INDEX scores_by_expiry ON scores (expires_at);
CREATE INDEX scores_by_points ON scores (board, scope, points, player);
CREATE INDEX streaks_by_best ON streaks (game, best, player);
CREATE INDEX streaks_by_length ON streaks (game, connection, day, length, best, player);
CREATE INDEX attempts_by_day ON attempts (day);
CREATE INDEX subscriptions_by_topic ON subscriptions (topic, server);
CREATE INDEX sanctions_by_kind ON sanctions (kind, server);
CREATE INDEX former_selves_by_player ON former_selves (player);
CREATE INDEX passes_by_player ON passes (player);
CREATE INDEX passes_by_user ON passes (user_id);
CREATE INDEX seats_by_match ON seats ("match");
CREATE INDEX puzzles_by_match ON puzzles ("match");
COMMIT;
