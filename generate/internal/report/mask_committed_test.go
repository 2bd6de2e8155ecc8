package report

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// expectCommittedMask takes titles in which braces mark what the rule for committed text must replace by mask.
func expectCommittedMask(t *testing.T, mask string, titles ...string) {
	t.Helper()
	marked := regexp.MustCompile(`\{(.*?)\}`)
	for _, title := range titles {
		text, expected := marked.ReplaceAllString(title, "$1"), marked.ReplaceAllLiteralString(title, mask)
		if masked := MaskText("name:Title", text, true); masked != expected {
			t.Errorf("title %q is masked as %q, expected %q", text, masked, expected)
		}
		if masked := Mask("name:Commit", text); masked != expected {
			t.Errorf("subject %q is masked as %q, expected %q", text, masked, expected)
		}
	}
}

func TestCommittedTextKeepsOrdinaryWords(t *testing.T) {
	expectCommittedMask(t, "",
		"Passwort ändern", "Mot de passe oublié", "Пароль: проверка", "Password: minimum length", "Secret santa draw",
		"Password argon2id parameters", "Cache key: sha256", "Token ERC-721 support",
		"Donaudampfschifffahrtsgesellschaft",
		"WEB-01 and ENG-123456", "Move to Ubuntu24.04 and Svelte5", "Raise the limit to 1000000", "Phase 2.1.3.4",
		"Revert 3f2a9c1d", "Merge "+strings.Repeat("95fafcc7a4", 4), "Run db:rollback", "Pin pnpm@latest",
		"Import @/components/ui", "Bind 0.0.0.0", "Panic at lexer.rs", "Port matmul.cu", "Generate config.h.in",
		"Read form.email, Date.now and process.env.CI", "Use java.io.File, System.Net and com.otter.shop",
		"Add .env.production.local, messages.de.json and app.yml.example", "Write release-1.2.md")
}

func TestCommittedTextLosesCredentials(t *testing.T) {
	expectCommittedMask(t, maskedKey,
		"Set password={walrus}", "Passwort={walross}", "Set password: {walrus}", "Set DB_PASS: {walrus}",
		"Set the password to {'two words'}", "Log in as root / {Ot7erPw9}",
		"The password is {walrus7}", "Try token {4f9a1c77}", "Log in as admin:{Ot7erPw9}", "Run --password {walrus}",
		"Revoke {sk-"+strings.Repeat("Zq9", 9)+"}", "Revoke token {"+strings.Repeat("95fafcc7a4", 4)+"}")
}

func TestCommittedTextLosesAddresses(t *testing.T) {
	expectCommittedMask(t, maskedHost,
		"Probe {192.0.2.7}:5432", "Move to {otter.se}", "Launch {otter.agency}", "Check {OTTER.DE}",
		"Renew {otter.com.pl}",
		"Renew *.{otter.net}", "Open {пример.рф}", "部署到{otter.cn}服务器", "Reach {server.local} and {vault.service.consul}",
		"Reach {my_db.otter.com}", "Restart {api.otter.pl}", "Deploy to {otter.rs}", "Check {otter.sh}:8443",
		"Reach {env.otter.io} and {git.otter.intern}", "Restore backup_{192.0.2.7}_old",
		"Restore {otter.com}.sql and {api.otter.de}-backup", "Add {otter.de}.conf")
	expectCommittedMask(t, maskedEmail, "Write to {sales@example.org}", "Log in as {root@otter} or {root@192.0.2.7}")
	expectCommittedMask(t, maskedLink, "Use {postgres://app:walrus@otter/shop}")
	expectCommittedMask(t, maskedPath, "Read {/home/dev/notes.txt}")
}

func TestStrictRuleKeepsNamesWithoutAPublicSuffix(t *testing.T) {
	expectKept(t, "name:Session", "Edit settings.gradle.kts", "Mock os.path.join", "PROD-77 and QA-0042",
		"Panic at lexer.rs:212")
	expectLosses(t, maskedHost, "Restart {PROD-DB-01}", "Restart {db01.otter.rack4} and {kafka.otter.dc1}")
}

func TestStrictRuleMasksInternalHostsWithoutAPublicSuffix(t *testing.T) {
	expectLosses(t, maskedHost, "Debug {redis.prod.otter} latency", "Read logs from {node7.cluster.otter}",
		"Proxy {charts.otter.ops}")
	expectKept(t, "name:Session", "Edit app.prod.yaml", "Use django.db.models", "Fix settings.production.py")
}

func TestCommittedTextLosesLabelledCredentials(t *testing.T) {
	expectCommittedMask(t, maskedKey, "PIN {482913} fails", "Use passphrase: {bluewalrus}", "Login deploy:{Ot7erPw9}")
	expectCommittedMask(t, "", "Pin 2026 releases", "Login page:redesign", "Fix model.fit crash")
}

func TestCheckoutPathsLoseOnlyCredentialsAndAddresses(t *testing.T) {
	expectKept(t, "name:file", "boards/stm32f407vg.c", "fixtures/1700000000123.json", "docs/api.otter.md", "src/net.rs",
		"de/shell.mo", "tcl/select.test", "weights.pt")
	expectMasked(t, "name:file", map[string]string{
		"sites/otter.de": "sites/[host]", "keys/q7Zk2Lm9Xw4Rt8Vb" + "1Nc5Hy3Jd6Fg0Ps.txt": "keys/[key].txt",
	})
}

func TestAFamilyNameMayBeAPublicSuffix(t *testing.T) {
	expectMasked(t, "name:Person", map[string]string{"person.li": "person.li", "otter.com": maskedHost})
}

func TestOnlyCommittedTitlesEscapeTheStrictRule(t *testing.T) {
	const title = "Passwort ändern auf 192.0.2.7"
	shield := NewShield(Default)
	shield.MarkCommitted(title)
	for _, test := range []struct{ tag, text, expected string }{
		{"name:Title", title, "Passwort ändern auf [host]"},
		{"heading", "Passwort ändern auf [host]", "Passwort ändern auf [host]"},
		{"name:Session", title, "Passwort [key] auf [host]"},
		{"name:Title", "Passwort walross", "Passwort [key]"},
	} {
		if shown := shield.Text(test.tag, test.text); shown != test.expected {
			t.Errorf("Text(%q, %q) = %q, expected %q", test.tag, test.text, shown, test.expected)
		}
	}
}

func TestCommittedRuleIsIdempotentAndWeakerThanTheStrictRule(t *testing.T) {
	pieces := []string{" ", " ", " ", "/", ".", ".", ":", "@", "=", "-", "(", "password", "token", "com", "py", "otter",
		"ssh ", "https://", "192.0.2.7", "Ot7erPw9", "密码", "é", "[host]", strings.Repeat("word ", 29)}
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		text := ""
		for range random.IntN(14) {
			text += pieces[random.IntN(len(pieces))]
		}
		once := MaskText("name:Title", text, true)
		if twice := MaskText("name:Title", once, true); twice != once {
			t.Errorf("%q is masked as %q and then as %q", text, once, twice)
		}
		if direct, staged := Mask("name:Title", text), Mask("name:Title", once); direct != staged {
			t.Errorf("the strict rule masks %q as %q, and its committed form as %q", text, direct, staged)
		}
	}
}
