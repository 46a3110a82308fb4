"""A stand-in for a Qdrant server: the gRPC calls that Legwork makes, over the local mode of Qdrant's Python package.

Usage: qdrant_stand_in.py FOLDER PORT
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
from qdrant_client import grpc as wire
from qdrant_client.conversions.conversion import GrpcToRest, RestToGrpc
from qdrant_client.local.qdrant_local import QdrantLocal

Context = grpc.ServicerContext
DONE = wire.PointsOperationResponse(result=wire.UpdateResult(status=wire.UpdateStatus.Completed))


class StandIn(wire.CollectionsServicer, wire.PointsServicer, wire.QdrantServicer):
    def __init__(self, folder: str) -> None:
        self.local = QdrantLocal(folder, force_disable_check_same_thread=True)

    def existing(self, name: str, context: Context) -> str:
        if not self.local.collection_exists(name):
            context.abort(grpc.StatusCode.NOT_FOUND, f"Not found: Collection `{name}` doesn't exist!")
        return name

    def HealthCheck(self, request: wire.HealthCheckRequest, context: Context) -> wire.HealthCheckReply:
        return wire.HealthCheckReply(title="stand-in", version="1.18.3")

    def CollectionExists(
        self, request: wire.CollectionExistsRequest, context: Context
    ) -> wire.CollectionExistsResponse:
        exists = self.local.collection_exists(request.collection_name)
        return wire.CollectionExistsResponse(result=wire.CollectionExists(exists=exists))

    def Create(self, request: wire.CreateCollection, context: Context) -> wire.CollectionOperationResponse:
        if self.local.collection_exists(request.collection_name):
            context.abort(grpc.StatusCode.ALREADY_EXISTS, "Wrong input: the collection already exists")
        self.local.create_collection(request.collection_name, GrpcToRest.convert_vectors_config(request.vectors_config))
        return wire.CollectionOperationResponse(result=True)

    def CreateFieldIndex(
        self, request: wire.CreateFieldIndexCollection, context: Context
    ) -> wire.PointsOperationResponse:
        # The local mode filters without indexes.
        self.existing(request.collection_name, context)
        return DONE

    def Upsert(self, request: wire.UpsertPoints, context: Context) -> wire.PointsOperationResponse:
        self.local.upsert(
            self.existing(request.collection_name, context),
            [GrpcToRest.convert_point_struct(point) for point in request.points],
            update_filter=GrpcToRest.convert_filter(request.update_filter),
        )
        return DONE

    def Delete(self, request: wire.DeletePoints, context: Context) -> wire.PointsOperationResponse:
        selector = GrpcToRest.convert_points_selector(request.points)
        self.local.delete(self.existing(request.collection_name, context), selector)
        return DONE

    def Query(self, request: wire.QueryPoints, context: Context) -> wire.QueryResponse:
        found = self.local.query_points(
            self.existing(request.collection_name, context),
            query=GrpcToRest.convert_query(request.query),
            using=request.using,
            query_filter=GrpcToRest.convert_filter(request.filter),
            limit=request.limit,
            with_payload=request.with_payload.enable,
        )
        return wire.QueryResponse(result=[RestToGrpc.convert_scored_point(point) for point in found.points])

    def Scroll(self, request: wire.ScrollPoints, context: Context) -> wire.ScrollResponse:
        records, offset = self.local.scroll(
            self.existing(request.collection_name, context),
            limit=request.limit,
            offset=GrpcToRest.convert_point_id(request.offset) if request.HasField("offset") else None,
            with_payload=request.with_payload.enable,
        )
        return wire.ScrollResponse(
            result=[RestToGrpc.convert_record(record) for record in records],
            next_page_offset=RestToGrpc.convert_extended_point_id(offset) if offset else None,
        )


def main(folder: str, port: str) -> None:
    stand_in = StandIn(folder)
    # One call at a time: the local mode has no locks.
    server = grpc.server(ThreadPoolExecutor(1), options=[("grpc.max_receive_message_length", -1)])
    wire.add_CollectionsServicer_to_server(stand_in, server)
    wire.add_PointsServicer_to_server(stand_in, server)
    wire.add_QdrantServicer_to_server(stand_in, server)
    server.add_insecure_port(f"127.0.0.1:{port}")
    server.start()
    print("ready", flush=True)
    server.wait_for_termination()


if __name__ == "__main__":
    main(*sys.argv[1:])
