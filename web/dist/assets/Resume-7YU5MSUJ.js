import{a as o}from"./chunk-QDHEPDJB.js";import"./chunk-J4M7G5CC.js";import"./chunk-D7PGWXE7.js";export{o as Resume};
