package securebrowser.pages;

import java.util.regex.Pattern;

/** Words in common languages. They rank candidates where structure and standards leave a tie. */
enum Keywords {
  SIGN_IN(
      "log[ _-]?[io]n|sign[ _-]?in|anmeld|einlog|connexion|se connecter|identifi|iniciar sesi|acced|entrar|ingres|inlogg|logga in|logg inn|log ind|kirjaudu|zaloguj|přihl|giriş|войти|вход|увійти|ログイン|サインイン|登录|登入|로그인|masuk|đăng nhập|دخول"),
  SIGN_OUT(
      "log[ _-]?(out|off)|sign[ _-]?(out|off)|abmeld|auslog|d[ée]connex|déconnect|cerrar sesi|\\b(salir|esci|sair)\\b|uitlogg|logga ut|logg ut|log ud|kirjaudu ulos|wyloguj|odhl|çıkış|выйти|выход|вийти|ログアウト|サインアウト|退出|注销|登出|로그아웃|đăng xuất|خروج"),
  SIGN_UP(
      "sign[ _-]?up|regist|create|\\bjoin|inscri|créer|crear|cadastr|rejestr|регистр|登録|注册|가입|newsletter|subscri|abonn|suscri|forgot|reset|recover|vergessen|oubli"),
  SINGLE_SIGN_ON("\\bsso\\b|oauth|saml|oidc|openid|single sign"),
  USER("user|login|account|identifier|benutzer|usuario|utilisateur"),
  PERSONAL_ID("user|login|e-?mail|benutzer|usuario|utilisateur"),
  TENANT(
      "tenant|company|organi[sz]ation|domain|realm|workspace|customer|alias|database|server|account[ _-]?(id|n)|mandant|firma"),
  OPTIONAL(
      "optional|if (enabled|any|you|required|needed)|leave (this )?(blank|empty)|facultatif|opcional"),
  PASSWORD(
      "(?<!time.)(?<!time)(passw|kennwort|mot de passe|contraseña|senha|wachtwoord|salasana|hasło|пароль|パスワード|密码|비밀번호)"),
  NEW_PASSWORD(
      "(new|confirm|repeat|retype|choose an?|create an?)[ _-]?passw|passw\\w*[ _-]?(new|confirm)|neues (passw|kennw)|nouveau mot|nueva contr|nova senha|новый пароль|新しいパスワード|新密码"),
  NO_CODE("post|zip|promo|coupon|phone|mobile|\\btel\\b|birth|countr|area"),
  SOME_CODE("c[oó]d[ei]|kod|(?<![a-z])pin(?![a-z])|token|код|コード|码"),
  PROVIDER(
      "(sign|log)[ -]?[io]n (with|using|via|through)|continue (with|using)|(anmelden|weiter|fortfahren) mit|mit .* anmelden|(connecter|continuer|connexion) avec|(sesión|continuar|accedi) con|entrar com|inloggen met"),
  NO_PROVIDER("passw|passkey|security key|e-?mail|link|phone|sms|code|user"),
  RECORDS(
      "signing|history|activit|attempt|security|setting|method|session|\\blast\\b|\\blogs\\b|option"),
  SEARCH("search|query|^q |such|recherch|busca|検索|搜索|поиск"),
  SECOND_FACTOR(
      "(?<![a-z0-9])(t?otp|2fa(?![a-f0-9])|mfa)|one.?time|two.?(factor|step)|(verification|authentication).?code|authenticator"),
  PASSCODE("passcode"),
  SECRET(
      "secret|(?<![a-z])(pin|pwd?|pass|key|tan|ssn|cvv|cvc)(?![a-z])|token|phrase|answer|question|maiden|memorable|birth|recovery|backup|security|geheim|antwort|réponse|respuesta|clave"),
  TENANT_CODE("(tenant|company|organi[sz]ation|customer|client|school|site|branch)[ _-]?code"),
  CAPTCHA("captcha|turnstile|challenges\\.cloudflare|arkoselabs|geetest"),
  SIDE_BUTTON("cancel|back|show|reveal|toggle|passkey|webauthn|resend|abbrechen|annuler"),
  REFUSE(
      "reject|declin|deny|refus|disagree|necessary|essential|required only|without accept|no,? thanks|ablehn|notwendig|erforderlich|essenziell|nécessaire|sans accepter|rechaz|necesari|rifiut|necessári|rejeit|recus|weiger|afwijz|noodzakelijk|avvis|afvis|nødvendig|nödvändig|hylkää|välttämät|odrzu|niezbędn|odmít|reddet|отклон|необходим|拒否|必要な|必須|拒绝|拒絕|必要|거부|필수"),
  ACCEPT(
      "accept|agree|allow|akzept|zustimm|erlaub|annehm|acept|accett|aceit|akcept|akkoord|godkänn|hyväksy|kabul|принять|同意|接受|許可|동의|수락");

  private final Pattern pattern;

  Keywords(String words) {
    pattern = Pattern.compile(words, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  boolean in(String text) {
    return pattern.matcher(text).find();
  }
}
