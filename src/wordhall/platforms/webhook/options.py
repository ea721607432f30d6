from pydantic import Field

from wordhall.api import HttpUrl, Token
from wordhall.platforms.options import PlatformOptions


class WebhookOptions(PlatformOptions):
    url: HttpUrl = Field(description="Where each payout is posted.")
    secret: Token = Field(description="The key of the signature.")
