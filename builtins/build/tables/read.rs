//! From lang-c's syntax tree of one table to rows, whose parts are already Rust expressions.

use std::collections::HashMap;

use lang_c::ast::{
    Attribute, Constant, Declaration, DeclarationSpecifier, Declarator, DeclaratorKind, DerivedDeclarator, Ellipsis,
    Expression, Extension, ExternalDeclaration, FunctionDeclarator, TypeQualifier, TypeSpecifier, UnaryOperator,
};
use lang_c::driver::{Config, parse_preprocessed};
use lang_c::span::Node;

type Result<T> = std::result::Result<T, String>;

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub features: String,
    pub intrinsic: String,
    pub result: String,
    pub lowering: String,
    pub params: Vec<String>,
    pub overloads: Vec<String>,
    pub operands: Vec<String>,
    pub is_variadic: bool,
    pub is_noreturn: bool,
}

/// The rows of `table`, which may use what `types` declares.
pub fn rows(types: &str, table: &str) -> Result<Vec<Row>> {
    // lang-c reads preprocessed text, so the comments must go first.
    let lines = types.lines().chain(table.lines()).map(|line| line.split("//").next().unwrap_or_default());
    let parsed = parse_preprocessed(&Config::with_gcc(), lines.collect::<Vec<_>>().join("\n"))
        .map_err(|error| format!("syntax error on line {}", error.line.saturating_sub(types.lines().count())))?;
    let mut reader = Reader::default();
    for item in &parsed.unit.0 {
        let ExternalDeclaration::Declaration(declaration) = &item.node else {
            return Err("a table holds only declarations".into());
        };
        reader.declaration(&declaration.node)?;
    }
    Ok(reader.rows)
}

/// A type, with what its typedefs and attributes say of an argument.
#[derive(Clone, Default)]
struct Shape {
    element: String,
    lanes: Option<i64>,
    is_pointer: bool,
    is_const: bool,
    is_volatile: bool,
    space: Option<&'static str>,
    role: Option<String>,
    default: Option<i64>,
}

impl Shape {
    fn ty(&self) -> String {
        let Shape { element, is_const, is_volatile, .. } = self;
        let space = format!("AddressSpace::{}", self.space.unwrap_or("Generic"));
        let pointee = format!("Some(Pointee {{ is_const: {is_const}, is_volatile: {is_volatile}, space: {space} }})");
        let pointee = if self.is_pointer { &pointee } else { "None" };
        format!("Type {{ element: Element::{element}, lanes: {}, pointee: {pointee} }}", self.lanes.unwrap_or(1))
    }

    fn param(&self) -> String {
        let role = self.role.as_deref().unwrap_or("Value");
        format!("Param {{ ty: {}, role: Role::{role}, default: {:?} }}", self.ty(), self.default)
    }
}

#[derive(Default)]
struct Reader {
    typedefs: HashMap<String, Shape>,
    enumerators: HashMap<String, i64>,
    rows: Vec<Row>,
}

impl Reader {
    fn declaration(&mut self, declaration: &Declaration) -> Result<()> {
        let base = self.specifiers(&declaration.specifiers)?;
        for declarator in declaration.declarators.iter().map(|init| &init.node.declarator.node) {
            let name = name_of(declarator);
            let shape = pointed(base.clone(), declarator);
            let function = declarator.derived.iter().find_map(|derived| match &derived.node {
                DerivedDeclarator::Function(function) => Some(&function.node),
                _ => None,
            });
            let in_context = |error| format!("{name}: {error}");
            if let Some(function) = function {
                let row = self.row(name, &shape, function, &declarator.extensions).map_err(in_context)?;
                self.rows.push(row);
            } else {
                let shape = self.decorate(shape, &declarator.extensions).map_err(in_context)?;
                self.typedefs.insert(name.to_owned(), shape);
            }
        }
        Ok(())
    }

    fn specifiers(&mut self, specifiers: &[Node<DeclarationSpecifier>]) -> Result<Shape> {
        let mut words = Vec::new();
        let mut shape = Shape::default();
        for specifier in specifiers {
            let DeclarationSpecifier::TypeSpecifier(ty) = &specifier.node else { continue };
            match &ty.node {
                TypeSpecifier::TypedefName(name) => shape = self.typedefs[&name.node.name].clone(),
                TypeSpecifier::Enum(list) => {
                    let names = list.node.enumerators.iter().map(|item| item.node.identifier.node.name.clone());
                    self.enumerators.extend(names.zip(0..));
                }
                keyword => words.push(format!("{keyword:?}")),
            }
        }
        // The keywords spell an `Element`: `unsigned long long` is `ULongLong`.
        shape.element += &words.concat().replace("Unsigned", "U").replace("Signed", "S");
        for specifier in specifiers {
            match &specifier.node {
                DeclarationSpecifier::TypeQualifier(qualifier) => {
                    shape.is_const |= qualifier.node == TypeQualifier::Const;
                    shape.is_volatile |= qualifier.node == TypeQualifier::Volatile;
                }
                DeclarationSpecifier::Extension(extensions) => shape = self.decorate(shape, extensions)?,
                _ => {}
            }
        }
        Ok(shape)
    }

    /// Applies the attributes of a typedef or a parameter.
    fn decorate(&self, mut shape: Shape, extensions: &[Node<Extension>]) -> Result<Shape> {
        for attribute in attributes(extensions) {
            match (attribute.name.node.as_str(), &attribute.arguments[..]) {
                ("element", [element]) => shape.element = self.rust(element)?.replace(", ", ", Class::"),
                ("lanes", [lanes]) => shape.lanes = Some(self.number(lanes)?),
                ("global", []) => shape.space = Some("Global"),
                ("shared", []) => shape.space = Some("Shared"),
                ("constant", []) => shape.space = Some("Constant"),
                ("buffer", []) => shape.space = Some("BUFFER_RESOURCE"),
                ("range", [low, high]) => {
                    shape.role = Some(format!("Constant({}, {})", self.number(low)?, self.number(high)?));
                }
                ("one_of", values) => {
                    let mask = values.iter().map(|value| Ok(1 << self.number(value)?)).sum::<Result<u32>>()?;
                    shape.role = Some(format!("OneOf({mask})"));
                }
                ("role", [role]) => shape.role = Some(self.rust(role)?),
                ("optional", [value]) => shape.default = Some(self.number(value)?),
                (name, _) => return Err(format!("unknown attribute '{name}' on a type")),
            }
        }
        Ok(shape)
    }

    fn row(
        &mut self,
        name: &str,
        result: &Shape,
        function: &FunctionDeclarator,
        own: &[Node<Extension>],
    ) -> Result<Row> {
        let mut row =
            Row { name: name.to_owned(), result: result.ty(), lowering: "Intrinsic".into(), ..Row::default() };
        row.is_variadic = function.ellipsis == Ellipsis::Some;
        let mut names = Vec::new();
        for param in function.parameters.iter().map(|param| &param.node) {
            let mut shape = self.specifiers(&param.specifiers)?;
            let declarator = param.declarator.as_ref().map(|declarator| &declarator.node);
            if let Some(declarator) = declarator {
                shape = self.decorate(pointed(shape, declarator), &declarator.extensions)?;
            }
            let shape = self.decorate(shape, &param.extensions)?;
            if shape.element == "Void" && !shape.is_pointer {
                break;
            }
            if shape.role.as_deref() != Some("Output") {
                row.operands.push(format!("Operand::Argument({})", names.len()));
            }
            names.push(declarator.map_or("", name_of));
            row.params.push(shape.param());
        }
        for attribute in attributes(own) {
            self.apply(&mut row, attribute, &names)?;
        }
        if row.intrinsic.is_empty() && matches!(&*row.lowering, "Intrinsic" | "Library") {
            row.intrinsic = name.trim_start_matches("__builtin").trim_start_matches('_').replace('_', ".");
        }
        Ok(row)
    }

    fn apply(&self, row: &mut Row, attribute: &Attribute, names: &[&str]) -> Result<()> {
        let operands =
            |list: &[Node<Expression>]| list.iter().map(|item| self.operand(item, names)).collect::<Result<_>>();
        match (attribute.name.node.as_str(), &attribute.arguments[..]) {
            ("needs", [features]) => row.features = string(features)?,
            ("intrinsic", [name]) => row.intrinsic = string(name)?,
            ("overload", list) => row.overloads = operands(list)?,
            ("operands", list) => row.operands = operands(list)?,
            ("lowering", [lowering]) => row.lowering = self.rust(lowering)?,
            ("noreturn", []) => row.is_noreturn = true,
            (name, _) => return Err(format!("unknown attribute '{name}'")),
        }
        Ok(())
    }

    fn operand(&self, expression: &Node<Expression>, names: &[&str]) -> Result<String> {
        let name = if let Expression::Identifier(name) = &expression.node { Some(&*name.node.name) } else { None };
        Ok(match (name, names.iter().position(|param| Some(*param) == name)) {
            (Some("result"), _) => "Operand::Result".into(),
            (Some("undefined"), _) => "Operand::Undefined".into(),
            (_, Some(index)) => format!("Operand::Argument({index})"),
            _ => format!("Operand::Number({})", self.number(expression)?),
        })
    }

    fn number(&self, expression: &Node<Expression>) -> Result<i64> {
        let value = match &expression.node {
            Expression::Identifier(name) => self.enumerators.get(&name.node.name).copied(),
            Expression::UnaryOperator(unary) if unary.node.operator.node == UnaryOperator::Minus => {
                Some(-self.number(&unary.node.operand)?)
            }
            Expression::Constant(constant) => match &constant.node {
                Constant::Integer(integer) => integer.number.parse().ok(),
                _ => None,
            },
            _ => None,
        };
        value.ok_or_else(|| "expected a parameter, an enumerator or a decimal number".into())
    }

    /// An enumeration's value, which C and Rust spell alike: `Atomic(Fetch(Add))`.
    fn rust(&self, expression: &Node<Expression>) -> Result<String> {
        match &expression.node {
            Expression::Identifier(name) => Ok(name.node.name.clone()),
            Expression::Call(call) => {
                let arguments = call.node.arguments.iter().map(|item| self.rust(item)).collect::<Result<Vec<_>>>()?;
                Ok(format!("{}({})", self.rust(&call.node.callee)?, arguments.join(", ")))
            }
            _ => Ok(self.number(expression)?.to_string()),
        }
    }
}

fn name_of(declarator: &Declarator) -> &str {
    if let DeclaratorKind::Identifier(name) = &declarator.kind.node { &name.node.name } else { "" }
}

fn pointed(mut shape: Shape, declarator: &Declarator) -> Shape {
    shape.is_pointer |= declarator.derived.iter().any(|derived| matches!(derived.node, DerivedDeclarator::Pointer(_)));
    shape
}

fn attributes(extensions: &[Node<Extension>]) -> impl Iterator<Item = &Attribute> {
    extensions.iter().filter_map(|extension| match &extension.node {
        Extension::Attribute(attribute) => Some(attribute),
        _ => None,
    })
}

fn string(expression: &Node<Expression>) -> Result<String> {
    let Expression::StringLiteral(parts) = &expression.node else { return Err("expected a string".into()) };
    Ok(parts.node.iter().map(|part| part.trim_matches('"')).collect())
}
