"""A command takes a job's order as one argument, and Typer sees its fields as options."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, get_origin

Command = Callable[..., None]


def takes(
    argument: str, make: Callable[..., object], **options: object
) -> Callable[[Command], Command]:
    """`make` gives each option's type and default, and `options` give its help.

    An annotated option brings a type of its own. With no `options`, all come from `make`.
    An option that the command has itself is also passed to `make`.
    """
    parameters = inspect.signature(make).parameters
    added = [_as_option(parameters[name], option) for name, option in options.items()]
    added = added or list(parameters.values())

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command).parameters)
        del own[argument]

        @wraps(command)
        def run(**given: Any) -> None:
            made = make(**{one.name: given[one.name] for one in added})
            command(**{name: given[name] for name in own}, **{argument: made})

        merged = {one.name: one for one in added} | own
        keywords = [one.replace(kind=one.KEYWORD_ONLY) for one in merged.values()]
        run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in keywords}
        return run

    return decorate


def _as_option(parameter: inspect.Parameter, option: object) -> inspect.Parameter:
    has_type = get_origin(option) is Annotated
    return parameter.replace(
        annotation=option if has_type else Annotated[parameter.annotation, option]
    )
