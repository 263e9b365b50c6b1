package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import securebrowser.e2e.rig.App;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Person;

/** Lessons on pages that are built as widget kits and single-page applications build them. */
@Tag("long")
class TaughtPagesTest {
  // The person's eyes: during a lesson, a page tells where each element with a "spot" shows.
  private static final String SPOTS =
      """
      <script>{
        const all = root => [...root.querySelectorAll('*')].flatMap(node => node.shadowRoot ? [node, ...all(node.shadowRoot)] : node);
        let told;
        setInterval(() => {
          const spots = all(document).filter(node => node.hasAttribute('spot') && node.offsetWidth).map(node => {
            const box = node.getBoundingClientRect();
            return `${node.getAttribute('spot')} ${box.x + box.width / 2} ${box.y + box.height / 2}`;
          }).join('\\n');
          if (spots !== told) navigator.sendBeacon('/spots', told = spots);
        }, 100);
      }</script>""";

  private record Spot(double x, double y) {}

  private final Machine machine = Machine.shared();
  private final App app = new App();
  private final Map<String, Spot> spots = new ConcurrentHashMap<>();
  private volatile String eyes = SPOTS;

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void bannerTabAndTick_withNoButtonButEnter() {
    app.form =
        """
        <button role=tab>Magic link</button><button role=tab spot=tab onclick="f.hidden = false">Sign in with password</button>
        <form id=f hidden method=post action=/session onkeydown="if (event.key == 'Enter') submit()">
        <label>Work email <input name=user spot=user></label><label>Password <input type=password name=pass spot=pass></label>
        <button type=button spot=eye onclick="f.pass.type = 'text'">Peek</button>
        <label><input type=checkbox name=ok spot=tick>Company device</label></form>
        <div id=banner style="position: fixed; inset: 0; padding: 200px; background: #eee">We value your privacy
        <button spot=banner onclick=banner.remove()>Fine by me</button></div>""";
    admitIf(".*&ok=on");
    assertThat(
            teach(
                person -> {
                  click(person, "banner", "tab");
                  putIn(person);
                  click(person, "eye", "tick", "pass");
                  person.page.keyboard().press("Enter");
                }))
        .contains("role=tab[name='Sign in with password']", "submit: role=textbox[name='Password']")
        .doesNotContain("Peek");
  }

  @Test
  void twoStepsWhoseNamesAreMadeUpAtEachLoad() {
    app.form =
        """
        <div id=root></div><script>
        const any = () => Array.from({length: 6}, () => 'bdfghjklmq'[Math.floor(Math.random() * 10)]).join('');
        const step = (label, type, spot, button, then) => {
          root.innerHTML = `<div class=${any()}><span>${label}</span><input spot=${spot} id=${any()} name=${any()} type=${type}></div>
            <div spot=${spot}-sent id=${any()} class=${any()} style=cursor:pointer><span>${button}</span></div>`;
          root.lastChild.onclick = () => then(root.querySelector('input').value);
        };
        step('Handle', 'text', 'user', 'Onward', user => step('Passphrase', 'password', 'pass', 'Enter as ' + user,
          pass => fetch('/session', {method: 'POST', body: new URLSearchParams({user, pass})}).then(() => location.reload())));
        </script>""";
    app.home = "<button aria-label='Account: tester'>T</button><button>New board</button>";
    assertThat(
            teach(
                person -> {
                  put(person, "user");
                  click(person, "user-sent");
                  put(person, "pass");
                  click(person, "pass-sent");
                }))
        .contains("user: :text-is('Handle') + input", "success: role=button[name='New board']");
  }

  @Test
  void shadowRootsWithTheirLabelsInSlots() {
    app.form =
        """
        <x-input at=realm type=text>Realm</x-input><x-input at=user type=text>Login <b aria-hidden=true>*</b></x-input>
        <x-input at=pass type=password>Secret</x-input><x-input at=tick type=checkbox>Company device</x-input>
        <x-button>Help</x-button><x-button id=x41z7k><span spot=send>Let me in</span></x-button><script>
        const define = (name, html) => customElements.define(name, class extends HTMLElement {
          connectedCallback() { this.attachShadow({mode: 'open'}).innerHTML = html(this); }
        });
        define('x-input', host => `<div><label for=input><slot></slot></label><input id=input spot=${host.getAttribute('at')} type=${host.getAttribute('type')}></div>`);
        define('x-button', () => '<button id=button><slot></slot></button>');
        const [realm, user, pass, tick] = [...document.querySelectorAll('x-input')].map(host => host.shadowRoot.querySelector('input'));
        x41z7k.onclick = () => fetch('/session', {method: 'POST', body: new URLSearchParams(
          {realm: realm.value, user: user.value, pass: pass.value, ok: tick.checked})}).then(() => location.reload());
        </script>""";
    admitIf("realm=main&.*&ok=true");
    assertThat(
            teach(
                person -> {
                  click(person, "realm");
                  person.page.keyboard().type("main");
                  putIn(person);
                  click(person, "tick", "send");
                }))
        .contains("user: role=textbox[name='Login']", "submit: role=button[name='Let me in']");
  }

  @Test
  void tileDrawnListAndALabelWithALink_thenAKoreanYes() {
    app.form =
        """
        <div id=tiles><div style=cursor:pointer><div>Personal account</div><div>Created by you</div></div>
        <div spot=tile style=cursor:pointer onclick="f.hidden = false; tiles.remove()"><div>Work account</div><div>Created by IT</div></div></div>
        <form id=f hidden method=post action=/session>
        <p><input name=user spot=user aria-label=Who><input type=password name=pass spot=pass aria-label=Word><button type=button>Help</button></p>
        <input type=checkbox id=ok name=ok hidden><label for=ok><span spot=tick>I have read</span>
        <a href=/policy>the acceptable use policy and the privacy notice of the company</a> and agree</label>
        <p><input readonly name=plant placeholder=Plant spot=list onclick="setTimeout(() => plants.hidden = false, 900)"></p>
        <div spot=send style=cursor:pointer onclick=f.submit()>Onward</div>
        <ul id=plants hidden onclick="f.plant.value = event.target.textContent; plants.hidden = true"><li>Lyon</li><li spot=option>Graz</li></ul></form>""";
    app.on(
        "/session",
        visit ->
            visit.html(
                app.accepts(visit) && visit.body().endsWith("&ok=on&plant=Graz")
                    ? eyes
                        + "<h1>로그인 상태를 유지하시겠습니까?</h1><form method=post action=/stay><button type=button>아니요</button><button spot=yes>예</button></form>"
                    : "<h1>No</h1>"));
    app.on("/stay", visit -> app.admit(visit).redirect("/"));
    assertThat(
            teach(
                person -> {
                  click(person, "tile");
                  putIn(person);
                  click(person, "tick", "list", "option", "send", "yes");
                }))
        .contains("text='Work account'", "role=textbox[name='Plant']", "submit: text='Onward'");
  }

  /** Returns the change that was shown, with plainer quotes, once its unattended login is OK. */
  private String teach(Consumer<Person> signIn) {
    app.on("/", visit -> visit.html(app.isSignedIn(visit) ? app.home : eyes + app.form));
    app.on(
        "/spots",
        visit -> {
          visit
              .body()
              .lines()
              .map(line -> line.split(" ", -1))
              .forEach(
                  spot ->
                      spots.put(
                          spot[0],
                          new Spot(Double.parseDouble(spot[1]), Double.parseDouble(spot[2]))));
          visit.send(204, new byte[0]);
        });
    String site = machine.site(machine.profile("{}"), app, "");
    try (Person person = new Person(machine, "login " + site + " --teach")) {
      person.typeCode();
      signIn.accept(person);
      Machine.eventually(
          "the person is signed in", () -> app.visitsTo("/").stream().anyMatch(app::isSignedIn));
      // The lesson may have ended by itself, and a page that is loading ignores the button.
      Machine.eventually(
          "the lesson ends",
          () -> {
            person.page.evaluate(
                "import('./connection.js').then(({send}) => send({type: 'finish'}))");
            person.page.waitForTimeout(2000);
            return person
                .page
                .innerText("body")
                .matches("(?s).*(Checking whether|Go on in the terminal).*");
          });
      String shown = String.join("\n", person.linesUpTo("The proof forgets"));
      assertThat(shown).doesNotContain(app.password.substring(8), App.USER);
      eyes = "";
      person.terminal.send("y");
      assertThat(person.lineWith(site + ": ")).as(shown).endsWith("signed in, session saved");
      return shown.replace("\\\"", "'").replace("\"", "");
    }
  }

  private void admitIf(String body) {
    app.on(
        "/session",
        visit ->
            (app.accepts(visit) && visit.body().matches(body) ? app.admit(visit) : visit)
                .redirect("/"));
  }

  private void putIn(Person person) {
    put(person, "user");
    put(person, "pass");
  }

  private void put(Person person, String part) {
    click(person, part);
    person.page.click("#put-" + part);
  }

  private void click(Person person, String... names) {
    for (String name : names) {
      Machine.eventually(name + " shows", () -> spots.containsKey(name));
      person.click(spots.get(name).x(), spots.get(name).y());
    }
  }
}
