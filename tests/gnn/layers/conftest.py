import pytest


@pytest.fixture(params=[False, True], ids=["undirected", "directed"])
def directed(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["dense", "sparse"])
def wide(request):
    return request.param
