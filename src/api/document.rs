//! The OpenAPI document. poem-openapi describes the routes; schemars describes the bodies, from the
//! serde attributes that also read and write them, so that the two cannot disagree.

use std::cell::RefCell;
use std::sync::LazyLock;

use itertools::Itertools;
use poem::endpoint::make_sync;
use poem::web::Html;
use poem::{Endpoint, Response};
use poem_openapi::OpenApiService;
use poem_openapi::registry::{MetaSchema, MetaSchemaRef, Registry};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

thread_local! {
    /// poem-openapi's registry cannot hold a foreign schema, so they are gathered beside it.
    static SCHEMAS: RefCell<SchemaGenerator> = RefCell::new(SchemaSettings::openapi3().into_generator());
}

pub(super) fn reference<T: JsonSchema>() -> MetaSchemaRef {
    MetaSchemaRef::Reference(T::schema_name().into_owned())
}

pub(super) fn register<T: JsonSchema>(registry: &mut Registry) {
    let name = T::schema_name().into_owned();
    SCHEMAS.with_borrow_mut(|schemas| {
        let schema = schemas.subschema_for::<T>();
        if T::inline_schema() {
            schemas.definitions_mut().insert(name.clone(), schema.to_value());
        }
    });
    registry.schemas.insert(name, MetaSchema::ANY);
}

pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        let mut document: Value = serde_json::from_str(&super::service().spec()).expect("poem-openapi writes JSON");

        super::normalize::operations(&mut document);
        let mut bodies = SCHEMAS.replace(SchemaSettings::openapi3().into_generator()).take_definitions(true);
        let schemas = document["components"]["schemas"].as_object_mut().expect("some route has a body");
        schemas.append(&mut bodies);
        super::normalize::schemas(schemas);
        schemas.sort_keys();
        format!("{document:#}\n")
    });
    &DOCUMENT
}

/// The methods that a path has, for the `Allow` header of a 405.
pub(super) fn methods_of(path: &str) -> String {
    static PATHS: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str::<Value>(document()).expect("we wrote it")["paths"].take());
    let fits = |template: &str| {
        let (wanted, given) = (template.split('/'), path.trim_end_matches('/').split('/'));
        wanted
            .zip_longest(given)
            .all(|pair| pair.both().is_some_and(|(wanted, given)| wanted == given || wanted.starts_with('{')))
    };
    let fitting = PATHS.as_object().into_iter().flatten().filter(|(template, _)| fits(template));
    let methods =
        fitting.min_by_key(|(template, _)| template.matches('{').count()).and_then(|(_, methods)| methods.as_object());
    methods.map_or("GET".to_owned(), |methods| methods.keys().join(", ").to_uppercase())
}

pub(super) fn json_endpoint() -> impl Endpoint {
    make_sync(|_| Response::builder().content_type("application/json").body(document()))
}

pub(super) fn docs_endpoint() -> impl Endpoint {
    make_sync(|_| {
        let page = OpenApiService::new((), "Legwork", "").swagger_ui_html();
        Html(page.replace("spec: spec,", r#"url: "openapi.json", validatorUrl: null,"#))
    })
}
