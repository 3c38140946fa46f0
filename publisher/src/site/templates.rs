//! Filling in the pages' templates. A value is text unless it is marked as markup.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Kwargs, Rest};
use minijinja::{Environment, UndefinedBehavior, Value};

use super::Site;
use super::sources::source;
use crate::markup::escape;

fn as_markup(value: &Value) -> String {
    if value.is_safe() { value.to_string() } else { escape(&value.to_string()) }
}

impl Site {
    /// Templates that can say the site's words, and that know its name, language and logo.
    pub(crate) fn templates(&self) -> Environment<'static> {
        let mut templates = Environment::new();
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
        templates.set_syntax(syntax.expect("the delimiters are the usual ones"));
        templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        templates.set_formatter(|out, _, value| Ok(out.write_str(&as_markup(value))?));
        templates.set_loader(|path| Ok(source(path)));

        let (words, logo) = (self.words.clone(), self.logo.clone());
        templates.add_function("say", move |key: &str, values: Kwargs| {
            let markup = |name| Some((name, as_markup(&values.peek(name).ok()?)));
            let values = Vec::from_iter(values.args().filter_map(markup));
            let values = Vec::from_iter(values.iter().map(|(name, value)| (*name, value.as_str())));
            Value::from_safe_string(words.markup(key, &values))
        });
        templates.add_function("kbd", |keys: Rest<Value>| {
            let keys =
                Vec::from_iter(keys.iter().map(|key| format!("<kbd>{}</kbd>", as_markup(key))));
            Value::from_safe_string(keys.join(" "))
        });
        templates.add_function("logo_data", move || logo.as_ref().map(|logo| logo.data_url()));
        templates.add_global("has_logo", self.logo.is_some());
        templates.add_global("name", self.name.clone());
        templates.add_global("language", self.language.to_string());
        templates.add_global("direction", self.language.direction());
        templates
    }
}
